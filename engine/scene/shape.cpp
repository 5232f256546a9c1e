#include "engine/scene/shape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numbers>

namespace looplab {
namespace {

float signed_area(const std::vector<Vec2>& points) {
  float twice = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    twice += cross(points[i - 1] - points[0], points[i] - points[0]);
  }
  return twice / 2;
}

/// Positive on the inner side of the edge that starts at `points[edge]`.
float depth_behind(const std::vector<Vec2>& points, std::size_t edge, Vec2 point) {
  const Vec2 along = points[(edge + 1) % points.size()] - points[edge];
  return cross(along, point - points[edge]) / length(along);
}

}  // namespace

Polygon make_box(Vec2 size) {
  const Vec2 half = size * 0.5F;
  return {{{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}};
}

std::optional<Vec2> box_size(const Shape& shape) {
  const auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon == nullptr || polygon->points.size() != 4) return std::nullopt;
  const Vec2 size = polygon->points[2] * 2;
  const bool in_range =
      std::min(size.x, size.y) >= smallest_size_m && std::max(size.x, size.y) <= 2000;
  return in_range && make_box(size) == *polygon ? std::optional(size) : std::nullopt;
}

Polygon make_polygon(std::vector<Vec2> points) {
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  if (signed_area(points) < 0) std::ranges::reverse(points);
  return {std::move(points)};
}

std::optional<std::string> polygon_problem(const Polygon& polygon) {
  const std::vector<Vec2>& points = polygon.points;
  if (points.size() < 3 || points.size() > Polygon::most_points) {
    return fmt::format("a polygon needs 3 to {} points, not {}", Polygon::most_points,
                       points.size());
  }
  constexpr float rounding = 0.99F;
  float size = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const float apart = length(points[i] - points[j]);
      if (apart < smallest_size_m * rounding) {
        return fmt::format("two points are closer than {} m", smallest_size_m);
      }
      size = std::max(size, apart);
    }
  }
  for (std::size_t edge = 0; edge < points.size(); ++edge) {
    float thickness = 0;
    for (const Vec2 point : points) {
      const float depth = depth_behind(points, edge, point);
      if (depth < -1e-5F * size) return "the polygon is not convex; split it into convex shapes";
      thickness = std::max(thickness, depth);
    }
    if (thickness < smallest_size_m * rounding) {
      return fmt::format("the polygon is thinner than {} m", smallest_size_m);
    }
  }
  // Box2D finds the inertia about the centre by subtracting two floats that would be nearly equal.
  if (reach(polygon) > 50 * size) {
    return "the polygon is tiny for its distance from the body's origin; move the body instead";
  }
  return std::nullopt;
}

std::vector<Vec2> corners_of(const Shape& shape) {
  const auto* circle = std::get_if<Circle>(&shape);
  if (circle == nullptr) return std::get<Polygon>(shape).points;
  const int sides = circle->radius < 0.5F ? 24 : 48;
  std::vector<Vec2> corners(sides);
  for (int i = 0; i < sides; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(sides);
    corners[i] = circle->centre + direction(2 * std::numbers::pi_v<float> * share) * circle->radius;
  }
  return corners;
}

float reach(const Shape& shape) {
  if (const auto* circle = std::get_if<Circle>(&shape))
    return length(circle->centre) + circle->radius;
  float farthest = 0;
  for (const Vec2 point : std::get<Polygon>(shape).points) {
    farthest = std::max(farthest, length(point));
  }
  return farthest;
}

float area_of(const Shape& shape) {
  if (const auto* circle = std::get_if<Circle>(&shape))
    return std::numbers::pi_v<float> * circle->radius * circle->radius;
  return signed_area(std::get<Polygon>(shape).points);
}

Vec2 centre_of_mass(std::span<const Shape> shapes) {
  float area = 0;
  Vec2 moment;
  for (const Shape& shape : shapes) {
    if (const auto* circle = std::get_if<Circle>(&shape)) {
      area += area_of(shape);
      moment = moment + circle->centre * area_of(shape);
      continue;
    }
    const std::vector<Vec2>& points = std::get<Polygon>(shape).points;
    for (std::size_t i = 2; i < points.size(); ++i) {
      const float triangle = cross(points[i - 1] - points[0], points[i] - points[0]) / 2;
      area += triangle;
      moment = moment + (points[0] + points[i - 1] + points[i]) * (triangle / 3);
    }
  }
  return area > 0 ? moment * (1 / area) : Vec2{};
}

float distance_outside(const Shape& shape, Vec2 point) {
  if (const auto* circle = std::get_if<Circle>(&shape))
    return length(point - circle->centre) - circle->radius;
  const std::vector<Vec2>& points = std::get<Polygon>(shape).points;
  float outside = std::numeric_limits<float>::lowest();
  for (std::size_t edge = 0; edge < points.size(); ++edge) {
    outside = std::max(outside, -depth_behind(points, edge, point));
  }
  return outside;
}

}  // namespace looplab
