// The headers under engine/loop, built into the program from the very files that were compiled.
#pragma once

#include "engine/core/assets.hpp"

namespace looplab {

/// Paths are relative to that folder.
std::span<const Asset> loop_sources();

}  // namespace looplab
