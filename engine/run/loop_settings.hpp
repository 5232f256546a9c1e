// Turns Settings into the few values that a loop's parts take, as those know nothing of Settings.
#pragma once

#include <memory>

#include "engine/display/display_pacer.hpp"
#include "engine/loop/policy/accumulator.hpp"
#include "engine/loop/policy/delta.hpp"
#include "engine/loop/policy/fixed.hpp"
#include "engine/settings/settings.hpp"

namespace looplab::detail {

inline double frame_cap_of(const Settings& settings) {
  // Frames that cost nothing would leave the virtual clock standing still.
  constexpr double fastest_modelled_fps = 10'000;
  const double uncapped = settings.clock == ClockKind::modelled ? fastest_modelled_fps : 0;
  if (settings.frame_cap() > 0) return settings.frame_cap();
  return settings.display_sets_rate() && settings.in_render_queue() == 1 ? 0 : uncapped;
}

inline DisplayOptions display_options_of(const Settings& settings) {
  return {.cap = frame_cap_of(settings),
          .refresh_hz = settings.display_hz,
          .swapchain = settings.swapchain,
          .frames_in_flight = settings.in_render_queue(),
          .pacing = settings.pacing,
          .submission = from_ms(settings.render_cost_ms),
          .gpu = from_ms(settings.gpu_cost_ms)};
}

/// The step policy that some settings choose, or else a program's own.
class ChosenPolicy final : public Policy {
 public:
  explicit ChosenPolicy(const Settings& settings) : settings_(settings) {}

  void replace_with(std::unique_ptr<Policy> own) { own_ = std::move(own); }

  StepPlan plan(const Turn& turn) override {
    return with_policy(turn.beat.period(), [&](auto&& policy) { return policy.plan(turn); });
  }
  bool follows_beat() const override {
    return with_policy({}, [](const Policy& policy) { return policy.follows_beat(); });
  }
  bool keeps_remainder() const override {
    return with_policy({}, [](const Policy& policy) { return policy.keeps_remainder(); });
  }

 private:
  // Ours keep nothing between turns, so each is made when it is needed, from the newest settings.
  template <class Use>
  std::invoke_result_t<Use, Policy&> with_policy(Seconds fixed_step, Use use) const {
    if (own_) return use(*own_);
    if (settings_.policy() == StepPolicy::delta)
      return use(DeltaPolicy(from_ms(settings_.max_delta_ms)));
    if (settings_.policy() == StepPolicy::fixed) return use(FixedPolicy());

    Duration clamp = from_ms(settings_.clamp_ms);
    // A simulator thread sleeps until the next beat, and that time must not be clamped away.
    if (clamp > Duration::zero() && settings_.mode == Mode::multi)
      clamp = std::max(clamp, to_duration(2 * fixed_step));
    return use(AccumulatorPolicy(settings_.max_steps, clamp));
  }

  const Settings& settings_;
  std::unique_ptr<Policy> own_;
};

}  // namespace looplab::detail
