// How much of the time goes on frames that are much longer than those just before.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "engine/time/time.hpp"

namespace looplab {

class StutterGauge {
 public:
  void add(Duration frame) {
    if (count_ > 0) {
      const double usual_ms = to_ms(recent_sum_) / static_cast<double>(std::min(count_, window));
      if (to_ms(frame) > factor * usual_ms) stutter_ += frame;
    }
    recent_sum_ += frame - std::exchange(recent_.at(count_++ % window), frame);
    total_ += frame;
  }

  double share() const { return total_ > Duration::zero() ? to_ms(stutter_) / to_ms(total_) : 0; }

 private:
  static constexpr std::size_t window = 20;
  static constexpr double factor = 2.5;

  std::array<Duration, window> recent_{};
  Duration recent_sum_{};
  std::size_t count_ = 0;
  Duration stutter_{};
  Duration total_{};
};

}  // namespace looplab
