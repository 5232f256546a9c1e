// The frame cap. Vsync can be refused, or stop blocking for a hidden window, so this is always on.
// Main thread only.
#pragma once

#include <optional>

#include "engine/settings/settings.hpp"
#include "engine/time/clock.hpp"
#include "engine/time/pacer.hpp"

namespace looplab {

class FrameLimiter {
 public:
  /// The frame before the first began at `origin`.
  explicit FrameLimiter(Time origin = {}) : pacer_(origin, 1) {}

  /// Sleeps until the next frame may begin. If it had to sleep, returns how late it woke.
  std::optional<Duration> wait(Clock& clock, const Settings& settings) {
    // Frames that cost nothing would leave the virtual clock standing still.
    constexpr double fastest_modelled_fps = 10'000;
    const bool capped = settings.fps > 0;
    if (!capped && settings.clock == ClockKind::real) return std::nullopt;
    pacer_.set_rate(capped ? settings.fps : fastest_modelled_fps);

    std::optional<Duration> lateness;
    if (const Time due = pacer_.next_beat(); clock.now() < due) {
      clock.sleep_until(due);
      lateness = clock.now() - due;
    }
    pacer_.take(pacer_.due(clock.now()));  // missed frames are not made up
    return lateness;
  }

 private:
  Pacer pacer_;
};

}  // namespace looplab
