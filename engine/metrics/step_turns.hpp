// Gathers steps into the turns of the loop that took them. A slow frame takes its steps in one
// burst, so the time between two steps says nothing about their rate. The time between the ends of
// two turns does.
#pragma once

#include <optional>
#include <utility>

#include "engine/metrics/samples.hpp"

namespace looplab {

struct StepTurn {
  Time end{};         ///< of its last step
  Duration length{};  ///< since the turn before ended
  std::int64_t steps = 0;
  Seconds simulated{};
};

class StepTurns {
 public:
  // Each of these gives the turn that has just ended, if there is one and its start is known.

  std::optional<StepTurn> add(const StepSample& step) {
    if (!step.stepped()) return std::nullopt;
    open_ = {step.end, open_.length + step.interval.value_or(Duration()), open_.steps + 1,
             open_.simulated + step.length};
    start_is_known_ = start_is_known_ && step.interval;
    ends_ = step.turn_ends;
    return ends_ == TurnEnds::here ? close() : std::nullopt;
  }

  std::optional<StepTurn> end_frame() {
    return ends_ == TurnEnds::with_frame ? close() : std::nullopt;
  }

  /// For a new stretch of time. A turn that is still under way will count in it, as a whole.
  void start_over() {
    if (ends_ != TurnEnds::later) *this = {};
  }

 private:
  std::optional<StepTurn> close() {
    const StepTurn turn = std::exchange(open_, {});
    if (!std::exchange(start_is_known_, true) || turn.steps == 0) return std::nullopt;
    return turn;
  }

  StepTurn open_;
  bool start_is_known_ = true;
  TurnEnds ends_ = TurnEnds::here;
};

}  // namespace looplab
