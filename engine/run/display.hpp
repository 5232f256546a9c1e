// Where a run's frames go. Main thread only.
#pragma once

#include "engine/run/picture.hpp"

namespace looplab {

/// This base class is the display of a run with no window.
class Display {
 public:
  virtual ~Display() = default;

  /// Runner::picture is still what the user has been looking at.
  virtual void read_input() {}
  virtual void draw(const Picture& /*picture*/) {}
  virtual void present() {}
  /// The time from one refresh to the next, if `present` waits for them. Otherwise 0.
  virtual Duration refresh_period() const { return {}; }
  /// If so, `draw` gets what an emulated display would be showing at this frame's present, which
  /// with frames in flight is an older picture. Otherwise it gets this frame's own.
  virtual bool shows_emulated_screen() const { return false; }
};

}  // namespace looplab
