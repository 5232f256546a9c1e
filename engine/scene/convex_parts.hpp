// Any simple outline as shapes that Box2D takes.
#pragma once

#include <vector>

#include "engine/scene/shape.hpp"

namespace looplab {

inline constexpr std::size_t most_outline_points = 64;

/// Polygons with no `polygon_problem` that cover the outline, but for slivers too thin for Box2D.
/// Throws `bad_value` if the outline crosses itself, or nothing is left of it.
std::vector<Polygon> convex_parts(std::vector<Vec2> outline);

/// The other way round: polygons that share a side become one outline. Circles are left out.
std::vector<std::vector<Vec2>> outlines_of(std::span<const Shape> shapes);

/// The shapes with one corner of one of their `outlines_of` moved. Throws as `convex_parts` does.
std::vector<Shape> with_corner_at(std::span<const Shape> shapes, std::size_t outline,
                                  std::size_t corner, Vec2 to);

}  // namespace looplab
