#include "engine/physics/occupancy.hpp"

#include <limits>
#include <utility>

#include "engine/physics/overlap_tester.hpp"

namespace looplab {
namespace {

/// A shape, and two circles about its origin that settle most tests without it.
struct RoughShape {
  std::uint32_t shape = 0;  ///< in the OverlapTester
  float inner = 0;          ///< lies within it; very negative if the origin does not
  float outer = 0;          ///< holds it
};

struct PlacedShape {
  physics::OverlapTester::Placed exact() const { return {rough.shape, position, turn}; }

  Vec2 position;
  Vec2 turn;
  RoughShape rough;
};

constexpr float rough_margin_m = 0.02F;  // covers a polygon's skin, and rounding

float inner_radius(const Shape& shape) {
  const float radius = -distance_outside(shape, {});
  return radius > 0 ? radius : -1e9F;
}

/// A value for each square of a box about the origin.
template <class T>
class Squares {
 public:
  Squares() = default;
  Squares(Vec2 size, float side)
      : corner_(size * -0.5F),
        side_(side),
        columns_(static_cast<int>(size.x / side) + 1),
        rows_(static_cast<int>(size.y / side) + 1),
        values_(static_cast<std::size_t>(columns_) * rows_) {}

  float side() const { return side_; }
  const T& at(Vec2 point) const { return values_[row_at(point.y) * columns_ + column_at(point.x)]; }

  /// Visits each square within `range` of `point` on both axes, with the way to its centre.
  template <class Visit>
  void around(Vec2 point, float range, Visit visit) {
    const int last_row = row_at(point.y + range);
    const int last_column = column_at(point.x + range);
    for (int row = row_at(point.y - range); row <= last_row; ++row) {
      for (int column = column_at(point.x - range); column <= last_column; ++column) {
        const Vec2 centre{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
        visit(values_[row * columns_ + column], corner_ + centre * side_ - point);
      }
    }
  }

 private:
  int column_at(float x) const { return index_at(x - corner_.x, columns_); }
  int row_at(float y) const { return index_at(y - corner_.y, rows_); }
  int index_at(float offset, int count) const {
    return static_cast<int>(std::clamp(offset / side_, 0.0F, static_cast<float>(count - 1)));
  }

  Vec2 corner_;
  float side_ = 1;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<T> values_;
};

}  // namespace

struct Occupancy::State {
  physics::OverlapTester tester;
  std::vector<std::vector<RoughShape>> forms;
  /// The least `inner`, and the most `outer`.
  RoughShape any_query{.inner = std::numeric_limits<float>::max()};

  std::vector<PlacedShape> placed;
  /// Each has all that a query from within it can touch, other than the `large` shapes.
  Squares<std::vector<std::uint32_t>> cells;
  std::vector<std::uint32_t> large;
  /// How many shapes a query from anywhere within it overlaps, at least. These are small enough to
  /// stay in the cache, and settle most queries.
  Squares<std::uint8_t> fewest;
};

Occupancy::Occupancy(std::span<const std::vector<Shape>> forms, std::size_t first_query, Vec2 size)
    : state_(std::make_unique<State>()) {
  State& s = *state_;
  for (const std::vector<Shape>& form : forms) {
    std::vector<RoughShape>& kept = s.forms.emplace_back();
    for (const Shape& shape : form) {
      kept.push_back({static_cast<std::uint32_t>(s.tester.add(shape)),
                      inner_radius(shape) - rough_margin_m, reach(shape) + rough_margin_m});
    }
  }
  for (const std::vector<RoughShape>& form : std::span(s.forms).subspan(first_query)) {
    s.any_query.inner = std::min(s.any_query.inner, form.at(0).inner);
    s.any_query.outer = std::max(s.any_query.outer, form.at(0).outer);
  }
  constexpr float most_cells_across = 400;
  const float side = std::max(2 * s.any_query.outer, std::max(size.x, size.y) / most_cells_across);
  s.cells = {size, side};
  s.fewest = {size, side / 8};
}

Occupancy::~Occupancy() = default;

void Occupancy::add(std::size_t form, Pose pose) {
  State& s = *state_;
  for (const RoughShape& rough : s.forms.at(form)) {
    const auto index = static_cast<std::uint32_t>(s.placed.size());
    s.placed.push_back({pose.position, direction(pose.angle), rough});
    const float range = rough.outer + s.any_query.outer;
    if (range > 4 * s.cells.side()) {
      s.large.push_back(index);
      continue;
    }
    s.cells.around(pose.position, range, [&](auto& cell, Vec2) { cell.push_back(index); });

    const float sure = rough.inner + s.any_query.inner;
    const float half = s.fewest.side() / 2;
    s.fewest.around(pose.position, std::max(sure, 0.0F), [&](std::uint8_t& count, Vec2 offset) {
      const Vec2 far_corner{std::abs(offset.x) + half, std::abs(offset.y) + half};
      if (length(far_corner) < sure && count < 255) ++count;
    });
  }
}

int Occupancy::count_overlaps(std::size_t form, Pose pose, int enough) const {
  const State& s = *state_;
  if (std::cmp_greater_equal(s.fewest.at(pose.position), enough)) return enough;
  const PlacedShape query{pose.position, direction(pose.angle), s.forms.at(form).at(0)};
  const auto& cell = s.cells.at(pose.position);
  const auto within = [&](const PlacedShape& other, float RoughShape::* radius) {
    const float both = query.rough.*radius + other.rough.*radius;
    const Vec2 apart = query.position - other.position;
    return both > 0 && dot(apart, apart) < both * both;
  };

  // Those that surely overlap come first, as they are often enough.
  int count = 0;
  for (const auto* indices : {&cell, &s.large}) {
    for (const std::uint32_t i : *indices) count += within(s.placed[i], &RoughShape::inner) ? 1 : 0;
  }
  for (const auto* indices : {&cell, &s.large}) {
    for (const std::uint32_t i : *indices) {
      if (count >= enough) return enough;
      const PlacedShape& other = s.placed[i];
      if (within(other, &RoughShape::outer) && !within(other, &RoughShape::inner) &&
          s.tester.overlap(query.exact(), other.exact()))
        ++count;
    }
  }
  return std::min(count, enough);
}

}  // namespace looplab
