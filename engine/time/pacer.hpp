// A metronome: beat n falls at origin + n / rate. Each beat is worked out from its index, so
// neither rounding nor late wake-ups add up. It reads no clock; time is an argument.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "engine/time/time.hpp"

namespace looplab {

class Pacer {
 public:
  /// The first beat is one period after `origin`.
  Pacer(Time origin, double rate_hz) : origin_(origin), rate_hz_(rate_hz) {}

  Seconds period() const { return Seconds(1 / rate_hz_); }
  Time last_beat() const { return beat(taken_); }
  Time next_beat() const { return beat(taken_ + 1); }

  /// Beats that have come by `now` and are not taken yet. Negative if more were taken than came.
  std::int64_t due(Time now) const {
    auto index = std::llround(to_seconds(now - origin_) * rate_hz_);
    if (beat(index) > now) --index;
    return index - taken_;
  }

  void take(std::int64_t beats) { taken_ += beats; }

  /// Takes all the beats that have come by `now`, and returns how many.
  std::int64_t take_due(Time now) {
    const std::int64_t beats = std::max<std::int64_t>(due(now), 0);
    take(beats);
    return beats;
  }

  /// Starts again at the same rate.
  void restart(Time origin) { *this = Pacer(origin, rate_hz_); }

  /// Moves every beat later.
  void delay(Duration time) { origin_ += time; }

  /// Goes on from the last beat taken, at the new rate.
  void set_rate(double rate_hz) {
    if (rate_hz != rate_hz_) *this = Pacer(last_beat(), rate_hz);
  }

 private:
  Time beat(std::int64_t index) const {
    return origin_ + from_seconds(static_cast<double>(index) / rate_hz_);
  }

  Time origin_;
  double rate_hz_;
  std::int64_t taken_ = 0;
};

}  // namespace looplab
