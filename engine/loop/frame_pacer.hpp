// When frames begin and are shown. Main thread only.
#pragma once

#include "engine/time/time.hpp"

namespace looplab {

/// FrameRateLimiter is the simplest one, and DisplayPacer emulates a GPU and a display.
class FramePacer {
 public:
  virtual ~FramePacer() = default;

  /// Sleeps until the next frame may begin, and returns the time.
  virtual Time wait_for_frame() = 0;
  /// When a picture that is ready now would reach the screen. With no display to wait for, now.
  virtual Time next_refresh() const = 0;
  /// Hands the picture over, and sleeps until there is room for the next. With one frame in flight,
  /// that is when it reaches the screen.
  virtual void wait_for_refresh() = 0;
};

}  // namespace looplab
