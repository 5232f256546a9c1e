// When frames begin and are shown. Main thread only.
#pragma once

#include "engine/time/time.hpp"

namespace looplab {

/// FrameRateLimiter is the usual one.
class FramePacer {
 public:
  virtual ~FramePacer() = default;

  /// Sleeps until the next frame may begin, and returns the time.
  virtual Time wait_for_frame() = 0;
  /// When a picture that is ready now would reach the screen. With no display to wait for, now.
  virtual Time next_refresh() const = 0;
  /// Sleeps until then.
  virtual void wait_for_refresh() = 0;
};

}  // namespace looplab
