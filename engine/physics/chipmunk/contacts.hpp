// Makes Chipmunk's contacts mean what a scene says, and logs those that begin.
#pragma once

#include "engine/physics/chipmunk/solid.hpp"
#include "engine/physics/contact_log.hpp"

namespace looplab::physics::chipmunk {

/// Before a step. `log` must last through it.
void handle_contacts(cpSpace& space, ContactLog& log);

}  // namespace looplab::physics::chipmunk
