// `fixed`: one step of a fixed length, however much time has passed.
// Steps are always short and repeatable. But the world's speed now depends on how often the loop
// turns: at half the rate, it runs in slow motion.
#pragma once

#include <algorithm>

#include "engine/loop/policy/policy.hpp"

namespace looplab {

class FixedPolicy final : public Policy {
 public:
  StepPlan plan(const Turn& turn) override {  // [plan]
    Pacer& beat = turn.beat;
    const Seconds dt = beat.period();

    // The plan is always one step of `dt`. The rest only reports the time that this loses. A turn
    // that comes a little early takes its beat in advance, so that jitter is not counted as loss.
    if (beat.due(turn.now) == 0) beat.take(1);
    const auto owed = beat.take_due(turn.now);
    const auto missed = owed > 1 ? owed - 1 : 0;
    const Time last = beat.last_beat();
    return {
        .count = 1,
        .length = dt,
        .dropped = dt * missed,
        .ends_at = std::min(last, turn.now),
    };
  }

  bool follows_beat() const override { return true; }
};

}  // namespace looplab
