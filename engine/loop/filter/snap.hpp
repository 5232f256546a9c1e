// `snap`: the rules of Tyler Glaiel's FrameTimingControl. A delta that is nearly a whole number of
// refreshes becomes exactly that, and the last four are averaged.
//
// It rounds the refresh rate. On a 59.94 Hz display, every frame therefore takes exactly one step
// of 1/60 s, and the game runs 0.1% slow.
#pragma once

#include <array>
#include <cmath>
#include <numeric>

#include "engine/loop/filter/delta_filter.hpp"

namespace looplab {

class SnapFilter final : public DeltaFilter {
 public:
  static constexpr Duration tolerance = std::chrono::microseconds(200);
  static constexpr int most_steps = 8;

  CleanDelta clean(const FrameTime& frame) override {
    const Duration step = std::chrono::ceil<Duration>(frame.step);
    // After a stall the game carries on as if nothing had happened.
    const Duration stall = frame.measured > most_steps * step ? frame.measured - step : Duration();
    const Duration delta = averaged(snapped(frame.measured - stall, frame.refresh_hz));
    // Nor does it try to catch up on many slow frames, which is the spiral of death.
    if (frame.leftover + delta > most_steps * step)
      return {-frame.leftover, stall + frame.leftover + delta};
    return {delta, stall};
  }

  /// With no display to go by, it assumes 60 Hz.
  static Duration snapped(Duration delta, double refresh_hz) {
    // Rounded up, or two refreshes at 120 Hz would fall a nanosecond short of a step.
    const Duration refresh =
        std::chrono::ceil<Duration>(Seconds(1 / (refresh_hz > 0 ? std::round(refresh_hz) : 60)));
    const Duration nearest = std::max((delta + refresh / 2) / refresh, Duration::rep{1}) * refresh;
    return std::chrono::abs(delta - nearest) < tolerance ? nearest : delta;
  }

 private:
  Duration averaged(Duration delta) {
    if (frames_ == 0) recent_.fill(delta);
    recent_.at(frames_++ % recent_.size()) = delta;
    const Duration sum = std::reduce(recent_.begin(), recent_.end(), carried_);
    carried_ = sum % std::ssize(recent_);
    return sum / std::ssize(recent_);
  }

  std::array<Duration, 4> recent_{};
  std::size_t frames_ = 0;
  Duration carried_{};  ///< what the last division left over
};

}  // namespace looplab
