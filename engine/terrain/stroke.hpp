// An edit in cell units, with all that the kernels need worked out once.
#pragma once

#include <array>
#include <cstdint>

#include "engine/scene/foam_spec.hpp"
#include "engine/terrain/grid.hpp"

namespace looplab {

struct FoamStroke {
  static constexpr int weight_bits = 8;

  FoamStroke(const FoamEdit& edit, const Grid& grid);

  /// False only if every cell of `tile` is farther than `reach` + `margin` from the line.
  bool comes_near(Area tile, int margin) const;

  /// Squared, from the line. It has no branch, so a loop that calls it still vectorises.
  float distance2(float x, float y) const {
    const Vec2 offset{x - from.x, y - from.y};
    const float along = dot(offset, run_over_length2);
    const float share = (std::abs(along) - std::abs(along - 1) + 1) * 0.5F;  // within 0 to 1
    const Vec2 away = offset - run * share;
    return dot(away, away);
  }

  /// 255 over the inner part of a disc, falling to 0 at its rim.
  static int falloff(float distance2, float radius) {
    const auto level = static_cast<int>(765 - distance2 * (765 / (radius * radius)));
    return std::clamp(level, 0, 255);
  }

  FoamTool tool;
  std::uint8_t team;
  Vec2 from;
  Vec2 run;
  Vec2 run_over_length2;
  float radius;  ///< of the brush
  float reach;   ///< of the smoothing; nothing farther changes
  Area area;     ///< holds all that is within reach
  int kernel_radius;
  /// By distance from the centre. Both sides together add up to 2 to the `weight_bits`.
  std::array<std::uint16_t, FoamEdit::widest_kernel + 1> weights{};
};

}  // namespace looplab
