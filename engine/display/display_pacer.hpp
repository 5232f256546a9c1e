// Paces any loop as a GPU, a swapchain and a display would. Main thread only.
//
// `wait_for_refresh` submits the frame and then blocks, as a real present does, until there is room
// for another. With one frame in flight, that is when this one is shown. With more, the loop runs
// ahead of the screen.
#pragma once

#include "engine/display/late_start.hpp"
#include "engine/loop/frame_rate_limiter.hpp"

namespace looplab {

class DisplayPacer final : public FramePacer {
 public:
  struct Forecast {
    Time present{};
    Showing shown;
  };
  struct Presented {
    Flight flight;
    bool missed_deadline = false;
  };

  /// The frame before the first began at `origin`, and was shown at time 0.
  DisplayPacer(Clock& clock, const DisplayOptions& wanted, Time origin = {})
      : options(wanted), clock_(&clock), limiter_(clock, {wanted.cap}, origin) {}

  Time wait_for_frame() override;
  Time next_refresh() const override { return forecast().shown.at; }
  void wait_for_refresh() override;

  /// Starts afresh, as if made with that origin.
  void restart(Time origin) { *this = DisplayPacer(*clock_, options, origin); }

  /// For a frame that is about to be drawn.
  Forecast forecast() const;
  /// Once after each present: what becomes of that frame.
  Presented note_present(Time now);
  /// The last frame will be shown, whatever comes next.
  void keep_last() { queue_.keep_last(); }

  /// For the frame that is starting; see RenderQueue::shown_interval.
  std::optional<Duration> shown_interval() const;
  /// How late it woke, if it has slept since the last call.
  std::optional<Duration> take_lateness() { return limiter_.take_lateness(); }

  DisplayOptions options;  ///< may change at any time

 private:
  Clock* clock_;
  FrameRateLimiter limiter_;
  RenderQueue queue_;
  LateStart late_;

  // Of the frame under way.
  Duration ran_on_{};
  Time began_{};
  Time deadline_ = never;
  std::optional<Flight> flight_;

  std::optional<Time> last_present_;
  std::optional<Duration> present_interval_;
};

}  // namespace looplab
