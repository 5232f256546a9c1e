// When frames may begin and be shown: the frame cap, or else an emulated display.
// Real vsync can be refused, or stop blocking for a hidden window, so this never relies on it.
// Main thread only.
#pragma once

#include <optional>

#include "engine/settings/settings.hpp"
#include "engine/time/clock.hpp"
#include "engine/time/pacer.hpp"

namespace looplab {

class FrameLimiter {
 public:
  /// The frame before the first began at `origin`, and was shown at time 0.
  explicit FrameLimiter(Time origin = {}) : cap_(origin, 1) {}

  // If one of these had to sleep, it returns how late it woke.

  /// Before a frame. A late frame begins at once.
  std::optional<Duration> wait(Clock& clock, const Settings& settings) {
    // Frames that cost nothing would leave the virtual clock standing still.
    constexpr double fastest_modelled_fps = 10'000;
    const bool capped = settings.fps > 0;
    if (settings.display_hz > 0 || (!capped && settings.clock == ClockKind::real)) return {};
    cap_.set_rate(capped ? settings.fps : fastest_modelled_fps);
    const std::optional<Duration> lateness = sleep_until(clock, cap_.next_beat());
    cap_.take(cap_.due(clock.now()));  // missed frames are not made up
    return lateness;
  }

  /// Before presenting. A late frame waits for the next refresh, so 17 ms of work halves 60 FPS.
  std::optional<Duration> wait_for_refresh(Clock& clock, const Settings& settings) {
    if (settings.display_hz == 0) return {};
    refresh_ = refresh_for(clock.now(), settings);
    return sleep_until(clock, refresh_.last_beat());
  }

  /// When a frame that is ready at `now` would be shown.
  Time next_refresh(Time now, const Settings& settings) const {
    return settings.display_hz == 0 ? now : refresh_for(now, settings).last_beat();
  }

 private:
  Pacer refresh_for(Time now, const Settings& settings) const {
    Pacer refresh = refresh_;
    refresh.set_rate(settings.display_hz);
    refresh.take(std::max<std::int64_t>(refresh.due(now - Duration(1)), 0) + 1);
    return refresh;
  }

  static std::optional<Duration> sleep_until(Clock& clock, Time due) {
    if (clock.now() >= due) return {};
    clock.sleep_until(due);
    return clock.now() - due;
  }

  Pacer cap_;
  Pacer refresh_{{}, 1};
};

}  // namespace looplab
