// What is drawn over the bodies.
#pragma once

#include "app/render/camera.hpp"
#include "app/ui/kit/ui.hpp"
#include "app/ui/world/history.hpp"
#include "engine/run/picture.hpp"

namespace looplab {

void draw_walls(const Ui& ui, const Bounds& bounds, const Projection& projection);

/// Beside each actor's body: its name, and the group that its tick runs in or that it is off.
void draw_actor_names(const Ui& ui, const Picture& picture, const Projection& projection);

/// The line from a held body to `pull`, where it is being dragged.
void draw_grip(const Ui& ui, const Picture& picture, const Projection& projection, Vec2 pull);

/// A cross on the wall for each escape from this world. Returns the one under the pointer, if any.
const Escape* draw_escapes(Ui& ui, const Snapshot& snapshot, const Projection& projection,
                           const History& history);

/// The escaping body on both sides of the wall: before its last step, and after.
void draw_crossing(const Ui& ui, const Escape& escape, const Geometry& geometry,
                   const Projection& projection);

}  // namespace looplab
