#include "engine/run/wrapped_sandbox.hpp"

namespace looplab::detail {

WrappedSandbox::WrappedSandbox(std::shared_ptr<const Scene> scene, const Settings& frame_settings,
                               std::optional<std::int64_t> step_limit, Clock& clock,
                               Channels& channels, Interruption& interruption,
                               std::function<void(FrameSample&)> on_frame)
    : on_frame_(std::move(on_frame)),
      step_settings_(frame_settings),
      calls(clock),
      frame_probe(clock, [this](const Span& span) { frame_spans.push(span); }),
      step_probe(clock, [&channels](const Span& span) { channels.spans.push(span); }),
      uneven_time(policy, step_settings_, channels),
      viewer(frame_settings, step_limit, clock, channels, handoff, interruption),
      sandbox(std::move(scene), step_limit,
              {step_settings_, viewer, timestep, handoff, channels, interruption, clock, step_probe,
               [this]() -> Game& { return game; }}),
      loaded(sandbox, frame_settings, make_frame_load(clock, channels, interruption),
             {clock, channels.logic_is_cut}, clock, frame_probe, step_probe),
      game(loaded, clock, calls, frame_probe, step_probe, *this) {}

// A loop may run `update` on either thread, so its load reports to the thread that it finds itself
// on.
FrameLoad WrappedSandbox::make_frame_load(Clock& clock, Channels& channels,
                                          Interruption& interruption) {
  update_probe_ = Probe(clock, [this](const Span& span) {
    (calls.on_main_thread() ? frame_probe : step_probe).report(span.stage, span.begin, span.end);
  });
  return {clock, update_probe_, [this, &channels, &interruption] {
            if (calls.on_main_thread() && interruption.cuts_load()) channels.logic_is_cut = true;
            return calls.on_main_thread() ? interruption.has_cut_load()
                                          : channels.logic_is_cut.load();
          }};
}

void WrappedSandbox::on_step(StepSample& step) {
  const TimedHandoff::Waits waits = handoff.take_waits();
  if (waits.to_step) step.begin = waits.to_step->end;
  step.publish_wait += waits.to_publish;
  step.wait = waits.to_step.value_or(TimeInterval()).length() + waits.to_publish;
  step.ticks = sandbox.simulation().tick_time() +
               modelled_tick_time(step_settings_, sandbox.simulation().empty_ticks_run());
  if (loaded.step_was_cut()) step.length = {};  // its time would mislead
  sandbox.send_sample(step);
}

}  // namespace looplab::detail
