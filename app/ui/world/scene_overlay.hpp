// What is drawn over the bodies.
#pragma once

#include "app/render/camera.hpp"
#include "app/ui/kit/ui.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

void draw_walls(const Ui& ui, const Bounds& bounds, const Projection& projection);

/// Beside each actor's body: its name, and the group that its tick runs in or that it is off.
void draw_actor_names(const Ui& ui, const Picture& picture, const Projection& projection);

/// The line from a held body to `pull`, where it is being dragged.
void draw_grip(const Ui& ui, const Picture& picture, const Projection& projection, Vec2 pull);

}  // namespace looplab
