#include "app/ui/sandbox/budget.hpp"

namespace looplab {
namespace {

double frame_rate_aimed_at(const Settings& settings) {
  const double cap = settings.frame_cap();
  if (settings.display_hz == 0) return cap > 0 ? cap : usual_fps;
  return cap > 0 ? std::min(cap, settings.display_hz) : settings.display_hz;
}

}  // namespace

void Budget::on_frame(const FrameSample& frame, const Settings& settings) {
  shares_.on_frame(frame, settings);
  settings_ = settings;
  if (settings.overload == 0) overload_ms_.reset();
}

void Budget::on_span(const Span& span) {
  if (span.stage != Stage::overload) return;
  overload_spent_ += span.end - span.begin;
  ++overload_count_;
  // A frame's spans come after its sample, so this is the mean of the same frames as the bars show.
  if (!shares_.period_has_ended()) return;
  overload_ms_ = to_ms(overload_spent_) / overload_count_;

  overload_spent_ = {};
  overload_count_ = 0;
}

std::optional<ThreadBudget> Budget::of(Lane lane) const {
  using enum LoopCall;
  const std::optional<CallShares::Totals>& totals = shares_.of(lane);
  if (!totals) return std::nullopt;
  const auto sum = [&](std::initializer_list<LoopCall> calls) {
    double ms = 0;
    for (const LoopCall call : calls) ms += totals->mean_ms(call);
    return ms;
  };
  const double waits_in_steps = sum({begin_step, begin_publish, end_publish});
  // With vsync, presenting is mostly waiting; without, it is where a software driver draws.
  const double presenting = settings_.vsync ? 0 : sum({present});
  return ThreadBudget{
      .allowed_ms =
          1000 / (shares_.counts_frames(lane) ? frame_rate_aimed_at(settings_) : settings_.hz),
      .logic_ms = sum({update, update_serial, update_share}),
      .physics_ms = sum({apply_input, plan, step, publish}) - waits_in_steps,
      .drawing_ms = sum({read_input, acquire, draw}) + presenting - sum({handoff_acquire}),
      .waiting_ms = waits_in_steps + sum({handoff_acquire, join})};
}

}  // namespace looplab
