// Moves bodies to where their joints allow them to be, and leaves their velocities alone.
//
// Chipmunk closes a joint by giving its bodies speed, which they keep once a limit or a rope lets
// go. That is harmless for the error of one step, but throws a body that starts far out of place.
#pragma once

#include <functional>

#include "engine/physics/chipmunk/solid.hpp"

namespace looplab::physics::chipmunk {

/// `make_constraints` gives the same constraints at each call, new and in no space. Contacts are
/// not considered. Returns the dynamic solids among their ends.
std::vector<Solid*> close_gaps(
    const std::function<std::vector<OwnedConstraint>()>& make_constraints);

}  // namespace looplab::physics::chipmunk
