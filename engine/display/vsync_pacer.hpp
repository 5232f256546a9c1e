// Follows a real display from the times at which presents return, so that a game can draw for the
// moment at which it will be shown. The present must wait for vsync. Main thread only.
//
// Those times are uneven, as the thread wakes late, and a slow frame skips refreshes. But the
// refreshes behind them are even, so a straight line through the last presents finds them.
#pragma once

#include <vector>

#include "engine/loop/frame_rate_limiter.hpp"

namespace looplab {

class VsyncPacer final : public FramePacer {
 public:
  /// Vsync can be refused, or stop blocking for a hidden window. Frames then come at `cap`, which
  /// should be above the display's rate.
  explicit VsyncPacer(Clock& clock, FrameRates cap = {500})
      : clock_(clock), limiter_(clock, cap, clock.now()) {}

  /// Call it from `Game::present`, as soon as the swap has returned.
  void note_present();

  /// Returns the last refresh, and not the uneven moment at which the thread woke from it.
  Time wait_for_frame() override;
  /// The first refresh that a picture can still catch. Now, until the display has been found.
  Time next_refresh() const override;
  void wait_for_refresh() override {}

  /// None unless the last presents lie on an even beat. If every frame takes two refreshes, it is
  /// half the display's rate.
  std::optional<double> refresh_hz() const;

 private:
  /// Refresh n comes at `origin + period * n`.
  struct Refreshes {
    double index_of(Time time) const { return (time - origin) / period; }
    Time at(double index) const { return origin + to_duration(period * index); }

    Time origin{};
    Seconds period{};
  };

  std::optional<Refreshes> first_guess() const;
  std::optional<Refreshes> fitted_to_presents(Refreshes guess) const;
  double index_of_last_refresh(Time now) const;

  Clock& clock_;
  FrameRateLimiter limiter_;
  std::vector<Time> presents_;  ///< the last few, oldest first
  std::optional<Refreshes> refreshes_;
  Time frame_began_ = Time::min();
};

}  // namespace looplab
