// What is drawn over the bodies: the walls, the marks of escapes and the line to a held body.
#pragma once

#include "app/render/camera.hpp"
#include "app/ui/history.hpp"
#include "app/ui/ui.hpp"
#include "engine/loop/picture.hpp"

namespace looplab {

/// `pull` is where a held body is being dragged to. Returns the escape under the pointer, if any.
const Escape* scene_overlay(Ui& ui, const Picture& picture, const Projection& projection,
                            const History& history, std::optional<Vec2> pull);

}  // namespace looplab
