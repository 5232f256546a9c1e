// `delta`: one step, as long as the time that has passed.
// The world keeps up with the clock at any frame rate. But a slow frame makes a long step, a body
// can cross a wall in one of those, and no two runs are alike.
#pragma once

#include <algorithm>

#include "engine/loop/policy/policy.hpp"

namespace looplab {

class DeltaPolicy final : public Policy {
 public:
  /// No step is longer than `longest`, or one stall would throw the world into chaos.
  explicit DeltaPolicy(Duration longest = std::chrono::milliseconds(250)) : longest_(longest) {}

  StepPlan plan(const Turn& turn) override {  // [plan]
    const Duration elapsed = turn.elapsed;
    if (elapsed == Duration()) return {};

    const auto dt = std::min(elapsed, longest_);
    return {
        .count = 1,
        .length = dt,
        .dropped = elapsed - dt,
        .capped = elapsed > dt,
    };
  }

 private:
  Duration longest_;
};

}  // namespace looplab
