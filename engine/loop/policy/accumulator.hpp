// `accumulator`: as many fixed steps as fit into the time that has passed. What is left over waits
// for the next turn. Steps are short and repeatable, and the world keeps up with the clock.
//
// `plan` follows the textbook form (examples/2_accumulator.cpp) line by line:
//
//   accumulator += min(elapsed, clamp);
//   while (accumulator >= dt) {
//     step(dt);
//     accumulator -= dt;
//   }
#pragma once

#include "engine/loop/policy/policy.hpp"

namespace looplab {

/// The time that has passed and is not yet simulated. A step of 1/60 s is no whole number of
/// nanoseconds, so a sum would gather rounding errors. This keeps it as the time since the last
/// beat that was taken, which is exact. It grows by itself as time passes.
class Accumulator {
 public:
  explicit Accumulator(const Turn& turn) : beat_(turn.beat), now_(turn.now) {}

  /// accumulator >= dt
  bool holds_a_step() const { return beat_.next_beat() <= now_; }
  /// accumulator -= dt
  void take_a_step() { beat_.take(1); }
  /// accumulator -= time
  void drop(Duration time) { beat_.delay(time); }
  /// accumulator %= dt. Returns the time that this drops.
  Seconds drop_whole_steps() { return beat_.period() * beat_.take_due(now_); }

 private:
  Pacer& beat_;
  Time now_;
};

class AccumulatorPolicy final : public Policy {
 public:
  /// If steps cost more than they simulate, each turn takes longer than the last: the spiral of
  /// death. Two limits can end it, by dropping time. `most_steps` limits the steps that come out of
  /// a turn. `clamp`, unless it is 0, limits the time that goes in.
  explicit AccumulatorPolicy(int most_steps = 8, Duration clamp = {})
      : most_steps_(most_steps), clamp_(clamp) {}

  StepPlan plan(const Turn& turn) override {  // [plan]
    Accumulator accumulator(turn);
    const auto cut = over_clamp(turn.elapsed);
    accumulator.drop(cut);

    int steps = 0;
    while (accumulator.holds_a_step()) {
      if (steps == most_steps_) break;
      ++steps;
      accumulator.take_a_step();
    }

    const auto rest = accumulator.drop_whole_steps();
    return {
        .count = steps,
        .length = turn.beat.period(),
        .dropped = cut + rest,
        .ends_at = turn.beat.last_beat(),
        .capped = cut + rest > Seconds(),
    };
  }

  bool follows_beat() const override { return true; }
  bool keeps_remainder() const override { return true; }

 private:
  Duration over_clamp(Duration elapsed) const {
    return clamp_ > Duration() && elapsed > clamp_ ? elapsed - clamp_ : Duration();
  }

  int most_steps_;
  Duration clamp_;
};

}  // namespace looplab
