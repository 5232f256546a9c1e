#include "engine/compat/stepper.hpp"

#include "engine/loop/threaded_loop.hpp"

namespace looplab {

Stepper::Stepper(std::shared_ptr<const Scene> scene, const Settings& settings,
                 std::optional<std::int64_t> step_limit, Clock& clock, Channels& channels)
    : clock_(clock),
      settings_(settings),
      parts_(std::move(scene), settings_, step_limit, clock, channels, no_user_, {}) {}

void Stepper::adopt(Lane lane, std::stop_token stop) {
  stop_ = std::move(stop);
  if (lane == Lane::simulator) {
    parts_.game.thread_started(stop_);
  } else {
    parts_.game.thread_ended();
  }
}

void Stepper::read_messages(Time now, Handoff& handoff) {
  parts_.handoff.wrap(handoff);
  parts_.game.apply_input(now);
}

void Stepper::take_turn(Time now, Handoff& handoff) {
  parts_.handoff.wrap(handoff);
  for (const Step step : parts_.timestep.steps_due(now)) {
    parts_.game.step(step.dt);
    parts_.game.publish(step.ends_at);
  }
}

void Stepper::run(Handoff& handoff) {
  parts_.handoff.wrap(handoff);
  SimulatorLoop{parts_.game, parts_.timestep, clock_}.run(stop_);
}

}  // namespace looplab
