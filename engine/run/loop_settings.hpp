// Turns Settings into the few values that a loop's parts take, as those know nothing of Settings.
#pragma once

#include <memory>

#include "engine/loop/frame_rate_limiter.hpp"
#include "engine/loop/policy/accumulator.hpp"
#include "engine/loop/policy/delta.hpp"
#include "engine/loop/policy/fixed.hpp"
#include "engine/settings/settings.hpp"

namespace looplab::detail {

inline FrameRates frame_rates_of(const Settings& settings) {
  // Frames that cost nothing would leave the virtual clock standing still.
  constexpr double fastest_modelled_fps = 10'000;
  const bool needs_cap = settings.fps == 0 && settings.clock == ClockKind::modelled;
  return {needs_cap ? fastest_modelled_fps : settings.fps, settings.display_hz};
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
