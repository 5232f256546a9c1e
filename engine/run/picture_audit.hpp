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
              const Settings& settings = {});

 private:
  std::int64_t newest_ = 0;
  std::int64_t shown_ = 0;
  Seconds depicted_{};
  Seconds at_rest_{};    ///< what was depicted at the start, or in the last pause
  bool moving_ = false;  ///< whether a picture has moved on from there
  Time input_read_ = Time::min();
  bool paused_ = false;
};

}  // namespace looplab
