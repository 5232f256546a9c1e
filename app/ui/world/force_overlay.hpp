// The forces on the watched body, as arrows of one scale and a card with their sums.
#pragma once

#include "app/render/camera.hpp"
#include "app/ui/kit/ui.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

/// Nothing if the snapshot has no forces.
void draw_forces(Ui& ui, const Picture& picture, const Projection& projection);

}  // namespace looplab
