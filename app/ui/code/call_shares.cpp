#include "app/ui/code/call_shares.hpp"

#include <algorithm>
#include <utility>

namespace looplab {

void CallShares::Thread::add(const CallTimes& times) {
  for (std::size_t i = 0; i < times.spent.size(); ++i) growing.times.spent[i] += times.spent[i];
  growing.times.elapsed += times.elapsed;
}

void CallShares::Thread::end_turn() {
  ++growing.count;
  if (growing.times.elapsed >= period) shown = std::exchange(growing, {});
}

void CallShares::on_frame(const FrameSample& frame, const Settings& settings) {
  const Settings before = std::exchange(settings_, settings);
  // The figures so far are of other code, and so is a part of this frame.
  if (before.mode != settings.mode || before.policy() != settings.policy() ||
      before.handoff != settings.handoff) {
    main_ = simulator_ = {};
  } else if (frame.input_read) {
    main_.add(frame.calls);
    main_.end_turn();
    if (settings.has_game_thread()) simulator_.end_turn();
  }
}

void CallShares::on_step(const StepSample& step) {
  simulator_.add(step.calls);
  if (!settings_.has_simulator()) {
    if (step.interval) ++(settings_.has_game_thread() ? simulator_ : main_).growing.steps;
  } else if (step.calls.elapsed > Duration::zero()) {
    simulator_.end_turn();
  }
}

Lane CallShares::lane_of(LoopCall call) const {
  using enum LoopCall;
  constexpr std::array of_world{apply_input,    plan,       step,          publish,
                                wait_for_input, begin_step, begin_publish, end_publish};
  const bool steps_the_world = std::ranges::count(of_world, call) != 0;
  if (call == update && settings_.has_game_thread()) return Lane::simulator;
  return steps_the_world && settings_.steps_on_own_thread() ? Lane::simulator : Lane::main;
}

}  // namespace looplab
