#include "engine/run/uneven_time.hpp"

#include "engine/loop/filter/display.hpp"
#include "engine/loop/filter/godot.hpp"
#include "engine/loop/filter/snap.hpp"

namespace looplab::detail {
namespace {

std::unique_ptr<DeltaFilter> make_filter(DeltaFilterKind kind) {
  if (kind == DeltaFilterKind::snap) return std::make_unique<SnapFilter>();
  if (kind == DeltaFilterKind::godot) return std::make_unique<GodotFilter>();
  if (kind == DeltaFilterKind::display) return std::make_unique<DisplayFilter>();
  return nullptr;
}

}  // namespace

StepPlan UnevenTime::plan(const Turn& turn) {
  follow_settings();
  if (!settings_.steps_by_frame_time()) return inner_.plan(turn);

  CleanDelta delta{with_noise(turn.elapsed)};
  if (filter_) {
    const Duration shown = channels_.shown_interval;
    const Duration since_beat = turn.now - turn.elapsed - turn.beat.last_beat();
    delta = filter_->clean(
        {.measured = delta.given,
         .step = turn.beat.period(),
         .leftover = keeps_remainder() ? std::max(since_beat, Duration()) : Duration(),
         .refresh_hz = choice_.refresh_hz,
         .vsync = settings_.display_hz > 0 ? settings_.display_sets_rate() : choice_.refresh_hz > 0,
         .shown_interval = shown == never ? std::nullopt : std::optional(shown)});
  }
  // The beat moves by what the game's clock has lost or gained. So the accumulator gets the time
  // that it was given, and each step is still stamped with a time on the true clock.
  turn.beat.delay(turn.elapsed - delta.given);
  StepPlan plan = inner_.plan({turn.now, std::max(delta.given, Duration()), turn.beat});
  plan.dropped += delta.dropped;
  plan.capped = plan.capped || delta.dropped > Duration::zero();
  return plan;
}

void UnevenTime::follow_settings() {
  const Choice wanted{
      settings_.steps_by_frame_time() ? settings_.delta_filter : DeltaFilterKind::none,
      settings_.hz, channels_.refresh_hz, settings_.seed};
  if (std::exchange(choice_, wanted) == wanted) return;
  filter_ = make_filter(wanted.filter);
  random_ = Random::stream(RandomStream::timer_noise, wanted.seed);
}

// Each reading is off by itself, so the errors never add up. The clock does not run backward.
Duration UnevenTime::with_noise(Duration elapsed) {
  const Duration before = error_;
  error_ = std::max(from_ms(settings_.timer_noise_ms * random_.between(-1, 1)), before - elapsed);
  return elapsed + error_ - before;
}

}  // namespace looplab::detail
