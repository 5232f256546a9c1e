#include "engine/terrain/outlines.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

namespace looplab {
namespace {

/// A side of the square whose bottom left corner is cell (x, y). Side n runs counter-clockwise from
/// corner n: bottom, right, top, left.
struct Crossing {
  int x;
  int y;
  int side;

  bool upright() const { return side % 2 == 1; }
  /// The lower or the left of its two cells.
  std::pair<int, int> cell() const { return {x + (side == 1 ? 1 : 0), y + (side == 2 ? 1 : 0)}; }
  std::uint32_t key() const { return cell().second << 16 | cell().first << 1 | side % 2; }
  /// The same side, seen from the next square.
  Crossing beyond() const {
    constexpr std::array right{0, 1, 0, -1};
    constexpr std::array up{-1, 0, 1, 0};
    return {x + right.at(side), y + up.at(side), (side + 2) % 4};
  }
};

Vec2 point_of(const Field& field, Crossing crossing) {
  const auto [x, y] = crossing.cell();
  const float here = field.amount.row(y)[x];
  const float next = crossing.upright() ? field.amount.row(y + 1)[x] : field.amount.row(y)[x + 1];
  const float share = (solid_amount - 0.5F - here) / (next - here);
  const Vec2 shift = crossing.upright() ? Vec2{0, share} : Vec2{share, 0};
  return field.grid.to_world(Vec2{static_cast<float>(x), static_cast<float>(y)} + shift);
}

/// Douglas and Peucker's method. Appends all that it keeps but the last point.
void simplify(std::span<const Vec2> points, std::vector<Vec2>& kept) {
  const auto error = [&](Vec2 point) {
    return distance_to_segment(point, points.front(), points.back());
  };
  const auto worst = std::ranges::max_element(points, {}, error);
  if (error(*worst) <= outline_tolerance_m) {
    kept.push_back(points.front());
    return;
  }
  const std::size_t at = worst - points.begin();
  simplify(points.first(at + 1), kept);
  simplify(points.subspan(at), kept);
}

class Tracer {
 public:
  Tracer(const Field& field, Area patch) : field_(field), patch_(patch) {}

  /// Whether an outline enters the square there, and has not been followed yet.
  bool is_new_entry(Crossing at) {
    return solid(at, at.side) && !solid(at, at.side + 1) && (followed(at) >> at.side & 1) == 0;
  }

  Piece follow(Crossing at) {
    Piece piece{.start = at.key()};
    std::vector<Vec2> points{point_of(field_, at)};
    while (patch_.contains(at.x, at.y) && is_new_entry(at)) {
      followed(at) |= static_cast<std::uint8_t>(1 << at.side);
      // It leaves on the other side of the solid corners that it has on its left.
      while (solid(at, at.side)) at.side = (at.side + 3) % 4;
      points.push_back(point_of(field_, at));
      at = at.beyond();
    }
    piece.end = at.key();
    simplify(points, piece.points);
    return piece;
  }

 private:
  bool solid(Crossing at, int corner) const {
    return (field_.edges.row(at.y)[at.x] >> corner % 4 & 1) != 0;
  }
  std::uint8_t& followed(Crossing at) {
    return followed_[(at.y - patch_.bottom) * Grid::patch_side + at.x - patch_.left];
  }

  const Field& field_;
  Area patch_;
  std::array<std::uint8_t, std::size_t{Grid::patch_side} * Grid::patch_side> followed_{};
};

struct Corner {
  Vec2 point;
  std::size_t patch;
};

void add_edges(std::vector<Corner>& loop, std::vector<Outline>& outlines) {
  while (loop.size() > 1 && length(loop.back().point - loop.front().point) < shortest_edge_m)
    loop.pop_back();
  const std::size_t count = loop.size();
  if (count < 3) return;  // a speck
  for (std::size_t i = 0; i < count; ++i) {
    const auto point = [&](std::size_t ahead) { return loop[(i + ahead) % count].point; };
    outlines[loop[i].patch].push_back({point(count - 1), point(0), point(1), point(2)});
  }
}

}  // namespace

std::vector<Piece> trace_pieces(const Field& field, Area patch) {
  std::vector<Crossing> squares;
  for (int y = patch.bottom; y < patch.top; ++y) {
    const std::uint8_t* edges = field.edges.row(y);
    for (int x = patch.left; x < patch.right; ++x) {
      if (edges[x] != 0) squares.push_back({x, y, 0});
    }
  }
  Tracer tracer(field, patch);
  std::vector<Piece> pieces;
  // First those that come in from outside; what is left then are whole loops.
  for (const bool from_outside : {true, false}) {
    for (Crossing at : squares) {
      for (; at.side < 4; ++at.side) {
        const bool at_border = !patch.contains(at.beyond().x, at.beyond().y);
        if (at_border == from_outside && tracer.is_new_entry(at))
          pieces.push_back(tracer.follow(at));
      }
    }
  }
  return pieces;
}

std::vector<Outline> join_pieces(std::span<const std::vector<Piece>> patches) {
  std::unordered_map<std::uint32_t, std::pair<const Piece*, std::size_t>> unjoined;
  for (std::size_t patch = 0; patch < patches.size(); ++patch) {
    for (const Piece& piece : patches[patch]) unjoined[piece.start] = {&piece, patch};
  }
  std::vector<Outline> outlines(patches.size());
  std::vector<Corner> loop;
  for (const std::vector<Piece>& pieces : patches) {
    for (const Piece& first : pieces) {
      loop.clear();
      for (std::uint32_t key = first.start; const auto next = unjoined.extract(key);) {
        const auto [piece, patch] = next.mapped();
        for (const Vec2 point : piece->points) {
          if (loop.empty() || length(point - loop.back().point) >= shortest_edge_m)
            loop.push_back({point, patch});
        }
        key = piece->end;
      }
      add_edges(loop, outlines);
    }
  }
  return outlines;
}

}  // namespace looplab
