#include "engine/terrain/stroke.hpp"

#include <cmath>

namespace looplab {
namespace {

using Weights = decltype(FoamStroke::weights);

/// Whole numbers throughout, so that every processor gets the same weights.
Weights weights_of(KernelShape shape, int radius) {
  const auto height = [shape, end = std::int64_t{radius} + 1](std::int64_t at) -> std::int64_t {
    if (shape == KernelShape::box) return 1;
    if (shape == KernelShape::tent) return end - at;
    return (end * end - at * at) * (end * end - at * at);
  };
  std::int64_t total = height(0);
  for (int at = 1; at <= radius; ++at) total += 2 * height(at);

  // Rounding the running sum, and not each weight, keeps the total exact.
  constexpr int one = 1 << FoamStroke::weight_bits;
  Weights weights{};
  std::int64_t sum = 0;
  std::int64_t given = 0;
  for (int at = radius; at > 0; --at) {
    sum += height(at);
    weights.at(at) = static_cast<std::uint16_t>((sum * one + total / 2) / total - given);
    given += weights.at(at);
  }
  weights[0] = static_cast<std::uint16_t>(one - 2 * given);
  return weights;
}

}  // namespace

FoamStroke::FoamStroke(const FoamEdit& edit, const Grid& grid)
    : tool(edit.tool),
      team(edit.team == Team::a ? 0 : 255),
      from(grid.to_cells(edit.from)),
      run(grid.to_cells(edit.to) - from),
      run_over_length2(dot(run, run) < 1e-3F ? Vec2{} : run * (1 / dot(run, run))),
      radius(std::max(edit.radius / grid.cell, 4.0F)),  // so that `falloff` fits an int on any grid
      reach(radius * 1.25F + static_cast<float>(edit.kernel_radius)),
      kernel_radius(edit.kernel_radius),
      weights(weights_of(edit.kernel, edit.kernel_radius)) {
  const Vec2 to = from + run;
  const auto low = [this](float a, float b) {
    return static_cast<int>(std::floor(std::min(a, b) - reach));
  };
  const auto high = [this](float a, float b) {
    return static_cast<int>(std::ceil(std::max(a, b) + reach)) + 1;
  };
  area = Area{low(from.x, to.x), low(from.y, to.y), high(from.x, to.x), high(from.y, to.y)}.within(
      grid.inner());
}

bool FoamStroke::comes_near(Area tile, int margin) const {
  const Vec2 half =
      Vec2{static_cast<float>(tile.width()), static_cast<float>(tile.height())} * 0.5F;
  const float limit = reach + static_cast<float>(margin) + length(half) + 2;
  return distance2(static_cast<float>(tile.left) + half.x,
                   static_cast<float>(tile.bottom) + half.y) <= limit * limit;
}

}  // namespace looplab
