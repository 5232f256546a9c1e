// The largest of the durations that were seen in the last 10 to 11 seconds. It reads no clock.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/time/time.hpp"

namespace looplab {

class RecentPeak {
 public:
  /// Returns the peak, which includes `value`.
  Duration add(Time now, Duration value) {
    const std::int64_t second = std::max(now / std::chrono::seconds(1), second_);
    for (second_ = std::max(second_, second - std::ssize(peaks_)); second_ < second;)
      peak_of(++second_) = {};
    peak_of(second) = std::max(peak_of(second), value);
    return std::ranges::max(peaks_);
  }

 private:
  Duration& peak_of(std::int64_t second) {
    return peaks_.at(static_cast<std::size_t>(second) % peaks_.size());
  }

  std::array<Duration, 11> peaks_{};  ///< of each whole second, and of the one under way
  std::int64_t second_ = 0;
};

}  // namespace looplab
