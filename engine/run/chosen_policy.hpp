// The step policy that the settings choose, or else a program's own, behind the timer noise and the
// delta filter that they ask for. Owned by the thread that steps.
#pragma once

#include <memory>

#include "engine/core/random.hpp"
#include "engine/loop/filter/delta_filter.hpp"
#include "engine/loop/policy/policy.hpp"
#include "engine/meter/timed_game.hpp"
#include "engine/run/channels.hpp"
#include "engine/settings/settings.hpp"

namespace looplab::detail {

class ChosenPolicy final : public Policy {
 public:
  /// It follows `settings` as they change, and books its time with `calls`.
  ChosenPolicy(const Settings& settings, const Channels& channels, CallTimer& calls)
      : settings_(settings), channels_(channels), calls_(calls) {}

  void replace_with(std::unique_ptr<Policy> own) { own_ = std::move(own); }

  StepPlan plan(const Turn& turn) override;
  bool follows_beat() const override;
  bool keeps_remainder() const override;

 private:
  /// A change in any of these starts the noise and the filter again.
  struct Choice {
    DeltaFilterKind filter = DeltaFilterKind::none;
    double hz = 0;
    double refresh_hz = 0;
    std::uint32_t seed = 0;

    friend bool operator==(const Choice&, const Choice&) = default;
  };

  template <class Use>
  auto with_policy(Seconds fixed_step, Use use) const;
  Turn as_measured(const Turn& turn, Duration& dropped);
  void follow_settings();
  Duration with_noise(Duration elapsed);

  const Settings& settings_;
  const Channels& channels_;
  CallTimer& calls_;
  std::unique_ptr<Policy> own_;

  Choice choice_;
  std::unique_ptr<DeltaFilter> filter_;
  Random random_{0};
  Duration error_{};  ///< of the last reading
};

}  // namespace looplab::detail
