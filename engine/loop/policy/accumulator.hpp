// `accumulator`: as many fixed steps as fit into the time that has passed. What is left over waits
// for the next turn. Steps are short and repeatable, and the world keeps up with the clock.
//
// The textbook form (examples/2_accumulator.cpp) is:
//
//   accumulator += elapsed;
//   while (accumulator >= dt) {
//     step(dt);
//     accumulator -= dt;
//   }
//
// This one counts the beats of a metronome that beats every `dt`, so that no rounding adds up. The
// accumulator is the time since the last beat that was taken, and `owed` is how often the `while`
// would run.
#pragma once

#include <algorithm>

#include "engine/loop/policy/policy.hpp"

namespace looplab {

class AccumulatorPolicy final : public Policy {
 public:
  /// If steps cost more than they simulate, each turn takes longer than the last: the spiral of
  /// death. Two limits can end it, by dropping time. `most_steps` limits the steps that come out of
  /// a turn. `clamp`, unless it is 0, limits the time that goes in.
  explicit AccumulatorPolicy(int most_steps = 8, Duration clamp = {})
      : most_steps_(most_steps), clamp_(clamp) {}

  StepPlan plan(const Turn& turn) override {  // [plan]
    Pacer& beat = turn.beat;
    const Seconds dt = beat.period();
    const Duration cut = over_clamp(turn.elapsed);
    // Making every beat later throws that much time away.
    beat.delay(cut);

    const auto owed = beat.take_due(turn.now);
    const auto count = std::min(owed, most_steps_);
    const auto lost = cut + dt * (owed - count);
    return {
        .count = static_cast<int>(count),
        .length = dt,
        .dropped = lost,
        .ends_at = beat.last_beat(),
        .capped = lost > Seconds(),
    };
  }

  bool follows_beat() const override { return true; }
  bool keeps_remainder() const override { return true; }

 private:
  Duration over_clamp(Duration elapsed) const {
    return clamp_ > Duration() && elapsed > clamp_ ? elapsed - clamp_ : Duration();
  }

  std::int64_t most_steps_;
  Duration clamp_;
};

}  // namespace looplab
