#include "engine/run/sandbox.hpp"

#include "engine/core/error.hpp"

namespace looplab::detail {

Sandbox::Sandbox(std::shared_ptr<const Scene> scene, const Settings& frame_settings,
                 std::optional<std::int64_t> step_limit, Clock& on, DisplayPacer& pacer,
                 Channels& channels, Interruption& interruption,
                 std::function<void(FrameSample&)> on_frame)
    : SampleSink(
          on, [&channels](const Span& span) { channels.frame_spans.push(span); },
          [&channels](const Span& span) { channels.step_spans.push(span); }),
      frame_settings_(frame_settings),
      step_settings_(frame_settings),
      on_frame_(std::move(on_frame)),
      pacer_(pacer, calls, frame_probe),
      policy_(step_settings_, channels, calls),
      viewer_(clock, handoff_, pacer),
      world_(std::move(scene), step_limit,
             {step_settings_, frame_settings, viewer_, timestep_, handoff_, channels, interruption,
              clock, step_probe}),
      loaded_(world_, frame_settings, *this, channels, interruption) {}

void Sandbox::replace_handoff(const MakeHandoff& make) {
  Snapshot world = world_.current();
  std::unique_ptr<Handoff> handoff = make(world, clock);
  if (!handoff) throw Error(ErrorCode::bad_value, "use_handoff's function made no hand-off");
  handoff_.wrap(std::move(handoff));
  world_.note_new_handoff();
  viewer_.restart_from(std::move(world), frame_settings_.has_simulator());
}

// A single step is taken here and not left to the loop, for two reasons. The messages that came
// after it must wait for it, and a program's own loop may never ask the timestep.
void Sandbox::Requests::apply_input(Time now) {
  world.take_messages();
  do {
    inner.apply_input(now);
    if (const std::optional<Step> step = timestep.take_request()) {
      inner.step(step->dt);
      inner.publish(step->ends_at);
    }
  } while (world.has_messages());
  if (world.begin_change_while_paused()) inner.publish(now);
}

void Sandbox::on_frame(FrameSample& frame) {
  frame.cost = loaded_.take_cost();
  // With vsync, presenting is mostly waiting; without, it is where a software driver draws.
  if (frame_settings_.vsync) frame.work -= frame.calls[LoopCall::present];
  on_frame_(frame);
}

void Sandbox::on_step(StepTiming& timing) {
  StepSample step{timing};
  const TimedHandoff::Waits waits = handoff_.take_waits();
  if (waits.to_step) step.begin = waits.to_step->end;
  step.publish_wait += waits.to_publish;
  step.wait = waits.to_step.value_or(TimeInterval()).length() + waits.to_publish;
  loaded_.describe(step);
  world_.send_sample(step);
  timing = static_cast<const StepTiming&>(step);
}

}  // namespace looplab::detail
