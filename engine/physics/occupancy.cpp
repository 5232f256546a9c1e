#include "engine/physics/occupancy.hpp"

#include <deque>

#include "engine/physics/box2d_values.hpp"

namespace looplab {
namespace {

/// A shape, and two circles about its origin that settle most tests without it.
struct RoughShape {
  const b2Shape* shape = nullptr;
  float inner = 0;  ///< lies within it; very negative if the origin does not
  float outer = 0;  ///< holds it
};

struct PlacedShape {
  b2Transform place;
  RoughShape rough;
};

constexpr float rough_margin_m = 0.02F;  // covers a polygon's skin, and rounding

float inner_radius(const b2CircleShape& circle) { return circle.m_radius; }

float inner_radius(const b2PolygonShape& polygon) {
  float radius = b2_maxFloat;
  for (int i = 0; i < polygon.m_count; ++i)
    radius = std::min(radius, b2Dot(polygon.m_normals[i], polygon.m_vertices[i]));
  return radius > 0 ? radius : -1e9F;
}

b2Transform transform_of(Pose pose) { return {to_box2d(pose.position), b2Rot(pose.angle)}; }

}  // namespace

struct Occupancy::State {
  RoughShape keep(const b2CircleShape& shape) {
    return {&circles.emplace_back(shape), inner_radius(shape)};
  }
  RoughShape keep(const b2PolygonShape& shape) {
    return {&polygons.emplace_back(shape), inner_radius(shape)};
  }

  int column_at(float x) const { return cell_at(x + size.x / 2, columns); }
  int row_at(float y) const { return cell_at(y + size.y / 2, rows); }
  int cell_at(float offset, int count) const {
    return static_cast<int>(std::clamp(offset / side, 0.0F, static_cast<float>(count - 1)));
  }

  std::deque<b2CircleShape> circles;
  std::deque<b2PolygonShape> polygons;
  std::vector<std::vector<RoughShape>> forms;

  Vec2 size;
  float query_reach = 0;
  float side = 0;
  int columns = 0;
  int rows = 0;
  /// Each has all that a query from within it can touch, other than the `large` shapes.
  std::vector<std::vector<PlacedShape>> cells;
  std::vector<PlacedShape> large;
};

Occupancy::Occupancy(std::span<const std::vector<Shape>> forms, Vec2 size, float query_reach)
    : state_(std::make_unique<State>()) {
  State& s = *state_;
  for (const std::vector<Shape>& form : forms) {
    std::vector<RoughShape>& kept = s.forms.emplace_back();
    for (const Shape& shape : form) {
      with_box2d_shape(shape, [&](const auto& made) { kept.push_back(s.keep(made)); });
      kept.back().inner -= rough_margin_m;
      kept.back().outer = reach(shape) + rough_margin_m;
    }
  }
  constexpr float most_cells_across = 400;
  s.size = size;
  s.query_reach = query_reach + rough_margin_m;
  s.side = std::max(2 * s.query_reach, std::max(size.x, size.y) / most_cells_across);
  s.columns = static_cast<int>(size.x / s.side) + 1;
  s.rows = static_cast<int>(size.y / s.side) + 1;
  s.cells.resize(static_cast<std::size_t>(s.columns) * s.rows);
}

Occupancy::~Occupancy() = default;

void Occupancy::add(std::size_t form, Pose pose) {
  State& s = *state_;
  for (const RoughShape& rough : s.forms.at(form)) {
    const PlacedShape placed{transform_of(pose), rough};
    const float range = rough.outer + s.query_reach;
    if (range > 4 * s.side) {
      s.large.push_back(placed);
      continue;
    }
    const auto [x, y] = pose.position;
    for (int row = s.row_at(y - range); row <= s.row_at(y + range); ++row) {
      for (int column = s.column_at(x - range); column <= s.column_at(x + range); ++column)
        s.cells[row * s.columns + column].push_back(placed);
    }
  }
}

int Occupancy::count_overlaps(std::size_t form, Pose pose, int enough) const {
  const State& s = *state_;
  const PlacedShape query{transform_of(pose), s.forms.at(form).at(0)};
  const auto& cell = s.cells[s.row_at(pose.position.y) * s.columns + s.column_at(pose.position.x)];
  const auto within = [&](const PlacedShape& other, float RoughShape::* radius) {
    const float both = query.rough.*radius + other.rough.*radius;
    return both > 0 && b2DistanceSquared(query.place.p, other.place.p) < both * both;
  };

  // Those that surely overlap come first, as they are often enough.
  int count = 0;
  for (const auto* shapes : {&cell, &s.large}) {
    for (const PlacedShape& other : *shapes) count += within(other, &RoughShape::inner) ? 1 : 0;
  }
  for (const auto* shapes : {&cell, &s.large}) {
    for (const PlacedShape& other : *shapes) {
      if (count >= enough) return enough;
      if (within(other, &RoughShape::outer) && !within(other, &RoughShape::inner) &&
          b2TestOverlap(query.rough.shape, 0, other.rough.shape, 0, query.place, other.place))
        ++count;
    }
  }
  return std::min(count, enough);
}

}  // namespace looplab
