// Compares what each frame shows with what the frames before it showed. Main thread only.
#pragma once

#include <span>

#include "engine/run/picture.hpp"

namespace looplab {

class PictureAudit {
 public:
  /// Fills in the frame's snapshot number, age, lag, animation error, input latency and counts.
  /// `received` is all that the hand-off delivered for it.
  void assess(const Picture& picture, std::span<const Snapshot> received, FrameSample& frame,
              const Settings& settings);
  /// The frame that was assessed last never reaches the screen, so the next is compared with the
  /// one before it.
  void discard(FrameSample& last);

 private:
  /// Of the last frame that was shown.
  struct OnScreen {
    Seconds depicted{};
    Time input_read = Time::min();
    Duration age{};  ///< at the last present; negative if it was still on its way
  };

  std::int64_t newest_ = 0;
  std::int64_t drawn_ = 0;
  OnScreen screen_;
  OnScreen screen_if_discarded_;
  Seconds at_rest_{};    ///< what was depicted at the start, or in the last pause
  bool moving_ = false;  ///< whether a picture has moved on from there
  bool paused_ = false;
};

}  // namespace looplab
