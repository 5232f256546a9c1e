// What a jump pushes off. Owned by the thread that steps.
#pragma once

#include "engine/sim/arena.hpp"
#include "engine/sim/assembly.hpp"

namespace looplab {

/// How fast the ground under `figure` moves along the unit vector `heading`; the fastest, if it
/// stands on several things. None if it stands on nothing. `scene` is the arena's.
std::optional<float> speed_of_footing(const Arena& arena, const Scene& scene,
                                      const Assembly& figure, Vec2 heading);

/// Under Rules::second: whether any level contact lies on the lower half of the body, or of one
/// that is rigidly joined to it.
bool stands_by_second_rules(const Arena& arena, const Scene& scene, const Body& body, Vec2 heading);

}  // namespace looplab
