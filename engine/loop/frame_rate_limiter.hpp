// Paces frames by a cap on their rate, or else by an emulated display with vsync.
// Real vsync can be refused, or stop blocking for a hidden window, so this never relies on it.
// Main thread only.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/loop/frame_pacer.hpp"
#include "engine/time/clock.hpp"
#include "engine/time/pacer.hpp"

namespace looplab {

struct FrameRates {
  double cap = 60;        ///< frames a second; 0 is uncapped
  double display_hz = 0;  ///< if not 0, frames wait for a display at this rate and not for the cap
};

class FrameRateLimiter final : public FramePacer {
 public:
  /// The frame before the first began at `origin`. The display refreshed at time 0.
  FrameRateLimiter(Clock& clock, FrameRates wanted, Time origin = {})
      : rates(wanted), clock_(&clock), frames_(origin, 1) {}

  // A late frame begins at once, and the frames that it missed are not made up.
  Time wait_for_frame() override {
    if (rates.display_hz > 0 || rates.cap == 0) return clock_->now();
    frames_.set_rate(rates.cap);
    const Time now = sleep_until(frames_.next_beat());
    frames_.take(frames_.due(now));
    return now;
  }

  Time next_refresh() const override {
    return rates.display_hz == 0 ? clock_->now() : at_next_refresh().last_beat();
  }

  // A late frame waits for the refresh after, so 17 ms of work halves 60 FPS.
  void wait_for_refresh() override {
    if (rates.display_hz == 0) return;
    refreshes_ = at_next_refresh();
    sleep_until(refreshes_.last_beat());
  }

  /// How late it woke, if it has slept since the last call.
  std::optional<Duration> take_lateness() { return std::exchange(lateness_, {}); }

  void set_clock(Clock& clock) { clock_ = &clock; }

  FrameRates rates;  ///< may change at any time

 private:
  /// `refreshes_`, moved on to the first refresh from now that has no picture yet.
  Pacer at_next_refresh() const {
    Pacer refreshes = refreshes_;
    refreshes.set_rate(rates.display_hz);
    refreshes.take_due(clock_->now() - Duration(1));
    refreshes.take(1);
    return refreshes;
  }

  /// Returns the time afterwards.
  Time sleep_until(Time due) {
    if (const Time now = clock_->now(); now >= due) return now;
    clock_->sleep_until(due);
    const Time now = clock_->now();
    lateness_ = now - due;
    return now;
  }

  Clock* clock_;
  Pacer frames_;
  Pacer refreshes_{{}, 1};
  std::optional<Duration> lateness_;
};

}  // namespace looplab
