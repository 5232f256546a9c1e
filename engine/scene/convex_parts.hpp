// Any simple outline as shapes that Box2D takes.
#pragma once

#include <vector>

#include "engine/scene/shape.hpp"

namespace looplab {

inline constexpr std::size_t most_outline_points = 64;

/// Polygons with no `polygon_problem` that cover the outline, but for slivers too thin for Box2D.
/// Throws `bad_value` if the outline crosses itself, or nothing is left of it.
std::vector<Polygon> convex_parts(std::vector<Vec2> outline);

}  // namespace looplab
