// The released way to plan steps. New code uses Timestep and a Policy, which this wraps.
#pragma once

#include "engine/loop/timestep.hpp"
#include "engine/run/loop_settings.hpp"

namespace looplab {

class StepPlanner {
 public:
  StepPlanner(Time start, double hz) : timestep_(placeholder(), hz, start) {}

  StepPlan plan(Time now, const Settings& settings) {
    detail::ChosenPolicy policy(settings);
    timestep_.set_policy(policy);
    const StepPlan plan = timestep_.begin_turn(now);
    timestep_.set_policy(placeholder());
    return plan;
  }

  /// Forgets the time up to `now`, as after a pause.
  void skip_to(Time now) { timestep_.resume(now); }

  /// Gives up the fixed steps that are still owed at `now`, and returns their length.
  Seconds abandon_backlog(Time now, const Settings& settings) {
    return settings.policy() == StepPolicy::delta ? Seconds() : timestep_.drop_backlog(now);
  }

  void set_rate(double hz, Time now) { timestep_.set_rate(hz, now); }

  /// When the last step that was planned fell due.
  Time last_due() const { return timestep_.beat().last_beat(); }

  /// When a simulator thread should take its next turn.
  Time next_turn() const { return timestep_.deadline(); }

 private:
  /// Between calls of `plan`. It holds no state, so a planner can be copied.
  static Policy& placeholder() {
    static FixedPolicy fixed;
    return fixed;
  }

  Timestep timestep_;
};

}  // namespace looplab
