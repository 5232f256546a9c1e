// Counts the pairs among boxes that overlap or touch, without visiting each pair.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/physics/chipmunk/values.hpp"

namespace looplab::physics::chipmunk {

/// Exact. It sorts the boxes, which costs a good part of a step.
std::int64_t count_pairs(std::span<const cpBB> boxes);

/// Never less than `count_pairs`, and cheap enough for every step: the pairs that share a cell of a
/// grid. `cells` is only room to work in.
std::int64_t most_pairs_among(std::span<const cpBB> boxes, std::vector<int>& cells);

}  // namespace looplab::physics::chipmunk
