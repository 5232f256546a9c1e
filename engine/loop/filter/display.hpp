// `display`: the time between the last two frames that were shown, as in Unity since 2020.2.
// The display's own times have none of the noise of reading a clock, and they add up to real time.
// But a slow frame is heard of only once it was shown, so the game makes up for it late.
#pragma once

#include "engine/loop/filter/delta_filter.hpp"

namespace looplab {

class DisplayFilter final : public DeltaFilter {
 public:
  CleanDelta clean(const FrameTime& frame) override {
    return {frame.shown_interval.value_or(frame.measured)};
  }
};

}  // namespace looplab
