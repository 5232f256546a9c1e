// `godot`: the two things that Godot does to a frame's time by default, as its MainTimerSync
// behaves. With vsync, delta smoothing gives out whole refreshes. Then the jitter fix bends the
// delta by up to half a step, to keep the count of steps in each frame even.
// Both make up later for what they have bent.
#pragma once

#include "engine/loop/filter/delta_filter.hpp"
#include "engine/loop/filter/jitter_fix.hpp"
#include "engine/loop/filter/refresh_smoother.hpp"

namespace looplab {

class GodotFilter final : public DeltaFilter {
 public:
  CleanDelta clean(const FrameTime& frame) override {
    const Duration delta = frame.vsync ? smoother_.smooth(frame.measured) : frame.measured;
    return {jitter_fix_.bend(delta, frame.leftover, frame.step)};
  }

 private:
  RefreshSmoother smoother_;
  JitterFix jitter_fix_;
};

}  // namespace looplab
