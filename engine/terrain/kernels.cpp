// Each inner loop runs along a row, with no branch and over restrict pointers, so the compiler
// vectorises it. The stroke is copied since a write to a byte might otherwise alias it.
// This file's compiler flags are set in engine/CMakeLists.txt.
#include "engine/terrain/kernels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/terrain/terrain.hpp"

namespace looplab {
namespace {

using Byte = std::uint8_t;
using Sum = std::uint16_t;
using Row = std::array<Byte, widest_tile>;

void falloff_row(const FoamStroke stroke, float radius, int left, int y, int width,
                 Byte* __restrict out) {
  // A stroke is convex, so a row whose ends are both well within its flat part lies all within it.
  const auto flat_at = [&](int x) {
    return stroke.distance2(static_cast<float>(x), static_cast<float>(y)) < 0.6F * radius * radius;
  };
  if (flat_at(left) && flat_at(left + width - 1)) {
    std::fill_n(out, width, 255);
    return;
  }
  for (int x = 0; x < width; ++x) {
    const float distance2 = stroke.distance2(static_cast<float>(left + x), static_cast<float>(y));
    out[x] = static_cast<Byte>(FoamStroke::falloff(distance2, radius));
  }
}

// Inlined, GCC would merge two calls into one loop, and then fail to vectorise it.
template <class Cell>
[[gnu::noinline]] void add_taps(const Cell* before, const Cell* after, Sum weight, int width,
                                Sum* __restrict sums) {
  for (int x = 0; x < width; ++x)
    sums[x] = static_cast<Sum>(sums[x] + weight * (before[x] + after[x]));
}

/// `tap(n)` gives the cells that are n steps along the filter from those of `out`.
template <class Tap>
void convolve(const FoamStroke& stroke, Tap tap, int width, Byte* __restrict out) {
  std::array<Sum, widest_tile> sums;
  const auto* __restrict centre = tap(0);
  const Sum centre_weight = stroke.weights[0];
  constexpr int half = 1 << (FoamStroke::weight_bits - 1);
  for (int x = 0; x < width; ++x) sums[x] = static_cast<Sum>(half + centre_weight * centre[x]);
  for (int n = 1; n <= stroke.kernel_radius; ++n)
    add_taps(tap(-n), tap(n), stroke.weights[n], width, sums.data());
  for (int x = 0; x < width; ++x) out[x] = static_cast<Byte>(sums[x] >> FoamStroke::weight_bits);
}

void spray_row(const Row& cover, const Row& near, Byte own, int width, Byte* __restrict amount,
               Byte* __restrict team) {
  for (int x = 0; x < width; ++x) {
    // Smoothing will spread foam into the empty cells nearby, so those are claimed too.
    const Byte empty_and_near = amount[x] < solid_amount ? near[x] : 0;
    team[x] = (cover[x] | empty_and_near) != 0 ? own : team[x];
    amount[x] =
        static_cast<Byte>(amount[x] + std::min(cover[x], static_cast<Byte>(255 - amount[x])));
  }
}

}  // namespace

void paint(Field& field, const FoamStroke& stroke, Area tile) {
  const int width = tile.width();
  Row cover;
  Row near;
  for (int y = tile.bottom; y < tile.top; ++y) {
    Byte* __restrict amount = field.amount.row(y) + tile.left;
    falloff_row(stroke, stroke.radius, tile.left, y, width, cover.data());
    if (stroke.tool == FoamTool::spray) {
      falloff_row(stroke, stroke.reach, tile.left, y, width, near.data());
      spray_row(cover, near, stroke.team, width, amount, field.team.row(y) + tile.left);
    } else {
      for (int x = 0; x < width; ++x)
        amount[x] = static_cast<Byte>(amount[x] - std::min(cover[x], amount[x]));
    }
  }
}

void smooth_rows(Field& field, const FoamStroke& stroke, Area tile) {
  const Area inner = field.grid.inner();
  const Area halo = tile.grown(stroke.kernel_radius, 0);
  const Area present = halo.within(inner);
  std::array<Sum, widest_tile + 2 * FoamEdit::widest_kernel> line;
  for (int y = tile.bottom; y < tile.top; ++y) {
    // Beyond the field, its last cell repeats.
    const Byte* amount = field.amount.row(y);
    Sum* end = std::fill_n(line.data(), present.left - halo.left, amount[inner.left]);
    end = std::copy(amount + present.left, amount + present.right, end);
    std::fill_n(end, halo.right - present.right, amount[inner.right - 1]);
    const auto tap = [&](int n) { return line.data() + stroke.kernel_radius + n; };
    convolve(stroke, tap, tile.width(), field.half_smoothed.row(y) + tile.left);
  }
}

void smooth_columns(Field& field, const FoamStroke& stroke, Area tile) {
  const Area inner = field.grid.inner();
  const int width = tile.width();
  Row smoothed;
  Row share;
  for (int y = tile.bottom; y < tile.top; ++y) {
    const auto tap = [&](int n) {
      return field.half_smoothed.row(std::clamp(y + n, inner.bottom, inner.top - 1)) + tile.left;
    };
    convolve(stroke, tap, width, smoothed.data());
    falloff_row(stroke, stroke.reach, tile.left, y, width, share.data());
    Byte* __restrict amount = field.amount.row(y) + tile.left;
    for (int x = 0; x < width; ++x) {
      const auto mixed =
          static_cast<Sum>(smoothed[x] * share[x] + amount[x] * (255 - share[x]) + 127);
      amount[x] = static_cast<Byte>(mixed / 255);
    }
  }
}

void detect_edges(Field& field, Area tile) {
  tile = tile.within(field.grid.inner().grown(1, 1));
  for (int y = tile.bottom; y < tile.top; ++y) {
    const Byte* __restrict here = field.amount.row(y);
    const Byte* __restrict above = field.amount.row(y + 1);
    Byte* __restrict edges = field.edges.row(y);
    const auto bit = [](Byte amount, Byte value) -> Byte {
      return amount >= solid_amount ? value : 0;
    };
    for (int x = tile.left; x < tile.right; ++x) {
      const Byte corners =
          bit(here[x], 1) | bit(here[x + 1], 2) | bit(above[x + 1], 4) | bit(above[x], 8);
      edges[x] = corners == 15 ? 0 : corners;
    }
  }
}

// The amount is taken as a height towards the viewer, which makes the rim look rounded.
void compute_normals(Field& field, Area tile) {
  constexpr int step = Grid::rim;
  constexpr float flatness = 64;
  tile = tile.within(field.grid.inner());
  for (int y = tile.bottom; y < tile.top; ++y) {
    const Byte* __restrict here = field.amount.row(y);
    const Byte* __restrict below = field.amount.row(y - step);
    const Byte* __restrict above = field.amount.row(y + step);
    Row normal_x;
    Row normal_y;
    for (int x = tile.left; x < tile.right; ++x) {
      const Vec2 slope{static_cast<float>(here[x - step] - here[x + step]),
                       static_cast<float>(below[x] - above[x])};
      const float scale = 127 / std::sqrt(dot(slope, slope) + flatness * flatness);
      normal_x[x - tile.left] = static_cast<Byte>(128 + static_cast<int>(slope.x * scale));
      normal_y[x - tile.left] = static_cast<Byte>(128 + static_cast<int>(slope.y * scale));
    }
    std::copy_n(normal_x.data(), tile.width(), field.normal_x.row(y) + tile.left);
    std::copy_n(normal_y.data(), tile.width(), field.normal_y.row(y) + tile.left);
  }
}

}  // namespace looplab
