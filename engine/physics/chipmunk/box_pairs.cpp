#include "engine/physics/chipmunk/broad_phase.hpp"

#include <algorithm>
#include <array>

namespace looplab::physics::chipmunk {
namespace {

constexpr int side = 96;  ///< of the grid, in cells
constexpr int row = side + 1;

/// How often each rank has been added, with sums in logarithmic time: a Fenwick tree.
class RankCounts {
 public:
  explicit RankCounts(std::size_t ranks) : sums_(ranks) {}

  void add(std::size_t rank, int times) {
    for (; rank < sums_.size(); rank |= rank + 1) sums_[rank] += times;
  }
  int below(std::size_t rank) const {
    int sum = 0;
    for (; rank > 0; rank &= rank - 1) sum += sums_[rank - 1];
    return sum;
  }

 private:
  std::vector<int> sums_;
};

/// Where a line that sweeps along x enters or leaves a box.
struct Side {
  cpFloat x;
  std::size_t bottom;  ///< ranks among all heights
  std::size_t top;
};

/// One with a NaN overlaps nothing, and cannot be sorted.
bool is_valid(const cpBB& box) { return box.l <= box.r && box.b <= box.t; }

}  // namespace

std::int64_t count_pairs(std::span<const cpBB> boxes) {
  std::vector<cpFloat> heights;
  for (const cpBB& box : boxes) {
    if (is_valid(box)) heights.insert(heights.end(), {box.b, box.t});
  }
  std::ranges::sort(heights);
  const auto rank_of = [&](cpFloat y) {
    return static_cast<std::size_t>(std::ranges::lower_bound(heights, y) - heights.begin());
  };
  std::vector<Side> lefts;
  std::vector<Side> rights;
  for (const cpBB& box : boxes) {
    if (!is_valid(box)) continue;
    lefts.push_back({box.l, rank_of(box.b), rank_of(box.t)});
    rights.push_back({box.r, lefts.back().bottom, lefts.back().top});
  }
  std::ranges::sort(lefts, {}, &Side::x);
  std::ranges::sort(rights, {}, &Side::x);

  // Of the boxes that the line is in.
  RankCounts bottoms(heights.size());
  RankCounts tops(heights.size());
  std::int64_t pairs = 0;
  auto right = rights.begin();
  for (const Side& left : lefts) {
    for (; right->x < left.x; ++right) {
      bottoms.add(right->bottom, -1);
      tops.add(right->top, -1);
    }
    pairs += bottoms.below(left.top + 1) - tops.below(left.bottom);
    bottoms.add(left.bottom, 1);
    tops.add(left.top, 1);
  }
  return pairs;
}

std::int64_t most_pairs_among(std::span<const cpBB> boxes, std::vector<int>& cells) {
  // The grid only has to suit most boxes, as its outer cells take all that lies beyond them. So a
  // sample will do, and leaving out its extremes keeps walls and strays from stretching the cells.
  constexpr std::size_t samples = 64;
  if (boxes.empty()) return 0;
  const auto axis_by = [&](cpFloat cpBB::* edge) {
    std::array<cpFloat, samples> seen{};
    for (std::size_t i = 0; i < samples; ++i) {
      const cpBB& box = boxes[i * 7919 % boxes.size()];  // a prime, to cut across rows of bodies
      seen.at(i) = is_valid(box) ? box.*edge : 0;
    }
    std::ranges::sort(seen);
    const cpFloat spread = seen[samples - 1 - samples / 8] - seen[samples / 8];
    return [low = seen[samples / 8] - spread / 4, scale = side / (1.5 * spread)](cpFloat value) {
      const cpFloat cell = (value - low) * scale;
      return cell > 0 ? static_cast<int>(std::min<cpFloat>(cell, side - 1)) : 0;
    };
  };
  const auto column_of = axis_by(&cpBB::l);
  const auto row_of = axis_by(&cpBB::b);

  // Each box marks only its corners. Sums along both axes then give the boxes in each cell.
  cells.assign(std::size_t{row} * row, 0);
  for (const cpBB& box : boxes) {
    if (!is_valid(box)) continue;
    const int left = column_of(box.l);
    const int right = column_of(box.r) + 1;
    const int bottom = row_of(box.b) * row;
    const int top = (row_of(box.t) + 1) * row;
    ++cells[bottom + left];
    --cells[bottom + right];
    --cells[top + left];
    ++cells[top + right];
  }
  std::int64_t pairs = 0;
  for (int y = 0; y < side; ++y) {
    std::int64_t here = 0;
    for (int at = y * row; at < y * row + side; ++at) {
      here += cells[at];
      cells[at + row] += cells[at];
      pairs += here * (here - 1) / 2;
    }
  }
  return pairs;
}

}  // namespace looplab::physics::chipmunk
