// This computer: what it is, and how much of it is free for timing.
#pragma once

#include "engine/os/machine.hpp"
#include "engine/time/time.hpp"

namespace looplab {

using os::describe_machine;
using os::machine_busy_time;
using os::usable_cores;

}  // namespace looplab
