// The three step policies: how the time that has passed becomes physics steps.
// It reads no clock and takes no step, so it works the same in either mode.
#pragma once

#include "engine/settings/settings.hpp"
#include "engine/time/pacer.hpp"

namespace looplab {

/// What to do in one turn of the loop.
struct StepPlan {
  int count = 0;
  Seconds length{};
  Seconds dropped{};    ///< time that passed and will never be simulated
  Time due{};           ///< of the last of these steps
  bool capped = false;  ///< whether `max-delta`, `max-steps` or `clamp` dropped that time
};

class StepPlanner {
 public:
  StepPlanner(Time start, double hz) : pacer_(start, hz), last_turn_(start) {}

  StepPlan plan(Time now, const Settings& settings);

  /// Forgets the time up to `now`, as after a pause.
  void skip_to(Time now);

  /// Gives up the fixed steps that are still owed at `now`, and returns their length.
  Seconds abandon_backlog(Time now, const Settings& settings);

  void set_rate(double hz, Time now);

  /// When the last step that was planned fell due.
  Time last_due() const { return pacer_.last_beat(); }

  /// When a simulator thread should take its next turn.
  Time next_turn() const { return pacer_.next_beat(); }

 private:
  StepPlan delta(Time now, Duration longest);
  StepPlan fixed(Time now);
  StepPlan accumulator(Time now, int most_steps, Duration clamp);

  Pacer pacer_;  ///< beats once for each fixed step
  Time last_turn_;
};

}  // namespace looplab
