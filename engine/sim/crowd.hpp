// The scene's crowd: the many alike bodies behind the `objects` and `speed` settings.
#pragma once

#include "engine/sim/arena.hpp"

namespace looplab {

/// The scene's bounds with the set wall thickness, grown if the crowd is over its capacity.
Bounds bounds_for(const Scene& scene, const Settings& settings);

/// Adds or removes bodies until the crowd has `settings.objects` of them, and fits the walls to
/// it. No body is left outside or pushed into a wall. The scene must have a crowd.
void resize_crowd(Arena& arena, const Scene& scene, const Settings& settings);

void scale_crowd_speed(Arena& arena, float factor);

}  // namespace looplab
