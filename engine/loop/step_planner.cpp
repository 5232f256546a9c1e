#include "engine/loop/step_planner.hpp"

#include <algorithm>

namespace looplab {

// One step as long as the elapsed time. The world keeps up with the clock whatever happens, but
// slow turns make long steps, and a body can cross a wall in one of them.
StepPlan StepPlanner::delta(Time now, Duration longest) {
  const Duration elapsed = now - last_turn_;
  pacer_.take(std::max<std::int64_t>(pacer_.due(now), 0));
  if (elapsed <= Duration::zero()) return {};
  const Duration length = std::min(elapsed, longest);
  return {1, length, elapsed - length, now, elapsed > length};
}

// One step of 1/hz, however much time has passed. Steps are always safe and repeatable, but the
// world's speed now depends on how often the loop turns.
StepPlan StepPlanner::fixed(Time now) {
  const std::int64_t due = pacer_.due(now);
  // A turn that comes early takes its beat in advance, so mere jitter is not counted as a loss.
  if (due >= 0) pacer_.take(std::max<std::int64_t>(due, 1));
  const std::int64_t missed = std::max<std::int64_t>(due - 1, 0);
  return {1, pacer_.period(), pacer_.period() * missed, std::min(pacer_.last_beat(), now)};
}

// As many steps of 1/hz as are due; what is left over waits for the next turn. Without the cap,
// steps that cost more than they simulate would make each turn longer than the last.
StepPlan StepPlanner::accumulator(Time now, int most_steps, Duration clamp) {
  // Some engines cap the time that goes in, instead of the steps that come out.
  const Duration clamped =
      clamp > Duration::zero() ? std::max(now - last_turn_ - clamp, Duration()) : Duration();
  pacer_.delay(clamped);
  const std::int64_t due = std::max<std::int64_t>(pacer_.due(now), 0);
  pacer_.take(due);
  const std::int64_t count = std::min<std::int64_t>(due, most_steps);
  const Seconds dropped = clamped + pacer_.period() * (due - count);
  return {static_cast<int>(count), pacer_.period(), dropped, pacer_.last_beat(),
          dropped > Seconds::zero()};
}

StepPlan StepPlanner::plan(Time now, const Settings& settings) {
  const StepPolicy policy = settings.policy();
  Duration clamp = from_ms(settings.clamp_ms);
  // A simulator thread sleeps until the next beat, and that time must not be clamped away.
  if (clamp > Duration::zero() && settings.mode == Mode::multi)
    clamp = std::max(clamp, to_duration(2 * pacer_.period()));
  const StepPlan plan = policy == StepPolicy::delta   ? delta(now, from_ms(settings.max_delta_ms))
                        : policy == StepPolicy::fixed ? fixed(now)
                                                      : accumulator(now, settings.max_steps, clamp);
  last_turn_ = std::max(last_turn_, now);
  return plan;
}

void StepPlanner::skip_to(Time now) {
  pacer_.take(pacer_.due(now));
  last_turn_ = now;
}

Seconds StepPlanner::abandon_backlog(Time now, const Settings& settings) {
  const std::int64_t late = pacer_.due(now) - 1;  // the newest beat is due, but not yet late
  if (settings.policy() == StepPolicy::delta || late <= 0) return {};
  pacer_.take(late);
  return pacer_.period() * late;
}

void StepPlanner::set_rate(double hz, Time now) {
  if (pacer_.period() == Seconds(1 / hz)) return;
  // A beat taken in advance at a slow rate must not hold up the first beat of a fast one.
  pacer_.take(std::min<std::int64_t>(pacer_.due(now), 0));
  pacer_.set_rate(hz);
}

}  // namespace looplab
