// Ears are clipped until only triangles are left, and those are merged again wherever the result is
// convex (Hertel and Mehlhorn's method).
#include "engine/scene/convex_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/core/error.hpp"

namespace looplab {
namespace {

using Points = std::vector<Vec2>;

/// Positive if the way from `a` through `b` to `c` turns left.
float turn(Vec2 a, Vec2 b, Vec2 c) { return cross(b - a, c - b); }

Vec2 around(const Points& points, std::size_t index) { return points[index % points.size()]; }

bool crosses_itself(const Points& points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Vec2 a = points[i];
      const Vec2 b = around(points, i + 1);
      const Vec2 c = points[j];
      const Vec2 d = around(points, j + 1);
      const bool neighbours = j + 1 == i || (i + 1) % points.size() == j;
      if (!neighbours && turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0)
        return true;
    }
  }
  return false;
}

/// Repeated points, and those on a straight side.
void drop_idle_points(Points& points) {
  for (std::size_t i = 0; i < points.size() && points.size() > 3;) {
    const Vec2 before = around(points, i + points.size() - 1);
    const bool idle = distance_to_segment(points[i], before, around(points, i + 1)) < 1e-4F ||
                      length(points[i] - before) < smallest_size_m;
    if (idle) {
      points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
    } else {
      ++i;
    }
  }
}

/// The corner that makes the fattest triangle with no other point in it.
std::optional<std::size_t> best_ear(const Points& points) {
  std::optional<std::size_t> best;
  float fattest = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 a = around(points, i + points.size() - 1);
    const Vec2 b = points[i];
    const Vec2 c = around(points, i + 1);
    const float fatness =
        turn(a, b, c) / (dot(b - a, b - a) + dot(c - b, c - b) + dot(a - c, a - c));
    const auto inside = [&](Vec2 p) {
      return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
             turn(c, a, p) >= 0;
    };
    if (fatness > fattest && std::ranges::none_of(points, inside)) {
      fattest = fatness;
      best = i;
    }
  }
  return best;
}

/// The two as one, if they share a side.
std::optional<Points> merged(const Points& a, const Points& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      if (a[i] != around(b, j + 1) || around(a, i + 1) != b[j]) continue;
      Points both;
      for (std::size_t n = 1; n < a.size(); ++n) both.push_back(around(a, i + n));
      for (std::size_t n = 1; n < b.size(); ++n) both.push_back(around(b, j + n));
      return both;
    }
  }
  return std::nullopt;
}

/// Joins pieces that share a side, as long as the result is `allowed`.
template <class Allowed>
void merge_pieces(std::vector<Points>& pieces, Allowed allowed) {
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (std::size_t j = i + 1; j < pieces.size(); ++j) {
      const std::optional<Points> both = merged(pieces[i], pieces[j]);
      if (!both || !allowed(*both)) continue;
      pieces[i] = *both;
      pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(std::exchange(j, i)));
    }
  }
}

}  // namespace

std::vector<Polygon> convex_parts(std::vector<Vec2> outline) {
  const auto refuse = [](const std::string& why) { return Error(ErrorCode::bad_value, why); };
  Polygon whole = make_polygon(std::move(outline));
  if (whole.points.size() < 3 || whole.points.size() > most_outline_points) {
    throw refuse(fmt::format("a polygon needs 3 to {} points, not {}", most_outline_points,
                             whole.points.size()));
  }
  const std::optional<std::string> problem = polygon_problem(whole);
  if (!problem) return {whole};
  if (crosses_itself(whole.points)) throw refuse("the polygon's outline crosses itself");

  Points rest = whole.points;
  drop_idle_points(rest);
  std::vector<Points> pieces;
  while (const auto ear = rest.size() >= 3 ? best_ear(rest) : std::nullopt) {
    pieces.push_back({around(rest, *ear + rest.size() - 1), rest[*ear], around(rest, *ear + 1)});
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(*ear));
  }
  merge_pieces(pieces, [](const Points& both) { return !polygon_problem({both}); });

  std::vector<Polygon> parts;
  for (Points& piece : pieces) {
    if (Polygon part{std::move(piece)}; !polygon_problem(part)) parts.push_back(std::move(part));
  }
  if (!parts.empty()) return parts;
  throw refuse(whole.points.size() <= Polygon::most_points
                   ? *problem
                   : "the polygon is too small or too thin");
}

std::vector<std::vector<Vec2>> outlines_of(std::span<const Shape> shapes) {
  std::vector<Points> outlines;
  for (const Shape& shape : shapes) {
    if (const auto* polygon = std::get_if<Polygon>(&shape)) outlines.push_back(polygon->points);
  }
  // A repeated point would mean a ring, which no single outline can hold.
  merge_pieces(outlines, [](const Points& both) {
    return both.size() <= most_outline_points &&
           std::ranges::all_of(both, [&](Vec2 p) { return std::ranges::count(both, p) == 1; });
  });
  return outlines;
}

std::vector<Shape> with_corner_at(std::span<const Shape> shapes, std::size_t outline,
                                  std::size_t corner, Vec2 to) {
  std::vector<Points> outlines = outlines_of(shapes);
  outlines.at(outline).at(corner) = to;
  std::vector<Shape> result;
  std::ranges::copy_if(shapes, std::back_inserter(result),
                       [](const Shape& shape) { return std::holds_alternative<Circle>(shape); });
  for (const Points& each : outlines)
    std::ranges::move(convex_parts(each), std::back_inserter(result));
  return result;
}

}  // namespace looplab
