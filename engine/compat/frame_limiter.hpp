// The released way to pace frames. New code uses DisplayPacer, which this wraps.
#pragma once

#include "engine/run/loop_settings.hpp"

namespace looplab {

class FrameLimiter {
 public:
  /// The frame before the first began at `origin`, and was shown at time 0.
  explicit FrameLimiter(Time origin = {}) : origin_(origin) {}

  // If one of these had to sleep, it returns how late it woke.

  std::optional<Duration> wait(Clock& clock, const Settings& settings) {
    limiter(clock, settings).wait_for_frame();
    return limiter_->take_lateness();
  }

  std::optional<Duration> wait_for_refresh(Clock& clock, const Settings& settings) {
    limiter(clock, settings).wait_for_refresh();
    return limiter_->take_lateness();
  }

 private:
  DisplayPacer& limiter(Clock& clock, const Settings& settings) {
    if (!limiter_) limiter_.emplace(clock, DisplayOptions(), origin_);
    limiter_->set_clock(clock);
    limiter_->options = detail::display_options_of(settings);
    return *limiter_;
  }

  Time origin_;
  std::optional<DisplayPacer> limiter_;
};

}  // namespace looplab
