// How unevenly the picture moves, whatever its speed. A game that runs evenly at twice the right
// speed has a large animation error, but no judder.
#pragma once

#include <cmath>
#include <cstdint>

#include "engine/time/time.hpp"

namespace looplab {

class JudderGauge {
 public:
  /// The depicted time moved by `advance` between two frames that were shown `passed` apart.
  void add(Duration advance, Duration passed) {
    advanced_ += advance;
    passed_ += passed;
    if (passed_ <= Duration::zero()) return;
    const double speed = to_ms(advanced_) / to_ms(passed_);
    error_ms_ += std::abs(to_ms(advance) - speed * to_ms(passed));
    ++frames_;
  }

  /// How far a frame's advance is from the one that the mean speed up to then would give.
  double mean_ms() const { return frames_ > 0 ? error_ms_ / static_cast<double>(frames_) : 0; }

 private:
  Duration advanced_{};
  Duration passed_{};
  double error_ms_ = 0;
  std::int64_t frames_ = 0;
};

}  // namespace looplab
