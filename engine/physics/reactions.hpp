// Turns the impulses that an engine has kept from its last step into forces. Private to
// engine/physics.
#pragma once

#include "engine/physics/inventory.hpp"

namespace looplab::physics {

JointState state_of(const Inventory::Joint& joint, const Inventory& inventory, Backend& backend);

/// Those of the contacts and the joints of the dynamic body at that place.
void add_reactions(std::size_t at, const Inventory& inventory, Backend& backend,
                   std::vector<Force>& forces);

/// What `forces`, which are all the others, leave unexplained on an engine with sub-steps.
void add_sub_steps(std::size_t at, const Inventory& inventory, Backend& backend,
                   std::vector<Force>& forces);

}  // namespace looplab::physics
