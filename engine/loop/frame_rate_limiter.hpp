// Paces frames by a cap on their rate. display/display_pacer.hpp adds a GPU and a display.
// Real vsync can be refused, or stop blocking for a hidden window, so neither relies on it.
// Main thread only.
#pragma once

#include <optional>
#include <utility>

#include "engine/loop/loop.hpp"
#include "engine/time/clock.hpp"
#include "engine/time/pacer.hpp"

namespace looplab {

struct FrameRates {
  double cap = 60;  ///< frames a second; 0 is uncapped
};

class FrameRateLimiter final : public FramePacer {
 public:
  /// The frame before the first began at `origin`.
  FrameRateLimiter(Clock& clock, FrameRates wanted, Time origin = {})
      : rates(wanted), clock_(&clock), frames_(origin, 1) {}

  // A late frame begins at once, and the frames that it missed are not made up.
  Time wait_for_frame() override {
    if (rates.cap == 0) return clock_->now();
    frames_.set_rate(rates.cap);
    const Time now = sleep_until(frames_.next_beat());
    frames_.take(frames_.due(now));
    return now;
  }

  Time next_refresh() const override { return clock_->now(); }
  void wait_for_refresh() override {}

  /// Returns the time afterwards.
  Time sleep_until(Time due) {
    if (const Time now = clock_->now(); now >= due) return now;
    clock_->sleep_until(due);
    const Time now = clock_->now();
    lateness_ = now - due;
    return now;
  }

  /// How late it woke, if it has slept since the last call.
  std::optional<Duration> take_lateness() { return std::exchange(lateness_, {}); }

  FrameRates rates;  ///< may change at any time

 private:
  Clock* clock_;
  Pacer frames_;
  std::optional<Duration> lateness_;
};

}  // namespace looplab
