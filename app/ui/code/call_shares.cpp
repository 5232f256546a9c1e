#include "app/ui/code/call_shares.hpp"

#include <algorithm>
#include <utility>

namespace looplab {

void CallShares::Thread::add(const CallTimes& times) {
  for (std::size_t i = 0; i < times.spent.size(); ++i) growing.times.spent[i] += times.spent[i];
  growing.times.elapsed += times.elapsed;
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
  }
}

void CallShares::on_step(const StepSample& step) {
  if (step.calls.elapsed > Duration::zero()) simulator_.add(step.calls);
  if (settings_.mode == Mode::single && step.interval) ++main_.growing.steps;
}

Lane CallShares::lane_of(LoopCall call) const {
  using enum LoopCall;
  constexpr std::array of_world{apply_input,    plan,       step,          publish,
                                wait_for_input, begin_step, begin_publish, end_publish};
  const bool steps_the_world = std::ranges::count(of_world, call) != 0;
  return steps_the_world && settings_.mode == Mode::multi ? Lane::simulator : Lane::main;
}

}  // namespace looplab
