// Convex shapes, in metres from their body's origin.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "engine/core/vec2.hpp"

namespace looplab {

struct Circle {
  float radius = 0;
  Vec2 centre;
  friend bool operator==(Circle, Circle) = default;
};

struct Polygon {
  static constexpr std::size_t most_points = 8;  // Box2D's limit

  std::vector<Vec2> points;  ///< convex and counter-clockwise
  friend bool operator==(const Polygon&, const Polygon&) = default;
};

using Shape = std::variant<Circle, Polygon>;

/// The least size of any shape or edge. Box2D welds points that are a few millimetres apart.
inline constexpr float smallest_size_m = 0.01F;

Polygon make_box(Vec2 size);
/// If `make_box` could have made it.
std::optional<Vec2> box_size(const Shape& shape);

/// Drops a repeated first point, and reverses clockwise points.
Polygon make_polygon(std::vector<Vec2> points);

/// Why Box2D would abort on this polygon or silently change it, if it would.
std::optional<std::string> polygon_problem(const Polygon& polygon);

/// For drawing: a polygon's points, or enough around a circle.
std::vector<Vec2> corners_of(const Shape& shape);

/// The distance from the body's origin to the shape's farthest point.
float reach(const Shape& shape);

float area_of(const Shape& shape);

/// Of a body that is made of these, at one density. The origin if there are none.
Vec2 centre_of_mass(std::span<const Shape> shapes);

/// How far `point` is outside the shape's nearest side; negative inside.
float distance_outside(const Shape& shape, Vec2 point);

}  // namespace looplab
