// What is drawn over the foam.
#pragma once

#include "app/render/camera.hpp"
#include "app/ui/kit/ui.hpp"
#include "engine/sim/snapshot.hpp"

namespace looplab {

/// The casters and, if the settings ask for them, the last job's tiles. Nothing without foam.
void draw_foam_overlay(const Ui& ui, const Snapshot& snapshot, const Settings& settings,
                       const Projection& projection);

}  // namespace looplab
