// How escapes are shown over a world.
#pragma once

#include "app/render/camera.hpp"
#include "app/ui/kit/ui.hpp"
#include "app/ui/world/escape_marks.hpp"

namespace looplab {

/// Each escaped body flies on and fades, and leaves a cross on the wall. Returns the escape under
/// the pointer, if any, whose callout ends with `hint`.
const Escape* draw_escapes(Ui& ui, const Picture& picture, const Projection& projection,
                           const EscapeMarks& escapes, TextView hint);

/// The escaping body on both sides of the wall: before its last step, and after.
void draw_crossing(const Ui& ui, const Escape& escape, const Geometry& geometry,
                   const Projection& projection);

}  // namespace looplab
