// Wraps a step policy in the timer noise and the delta filter that the settings ask for.
// Owned by the thread that steps.
#pragma once

#include <memory>

#include "engine/core/random.hpp"
#include "engine/loop/filter/delta_filter.hpp"
#include "engine/loop/policy/policy.hpp"
#include "engine/run/channels.hpp"
#include "engine/settings/settings.hpp"

namespace looplab::detail {

class UnevenTime final : public Policy {
 public:
  /// It follows `settings` as they change.
  UnevenTime(Policy& inner, const Settings& settings, const Channels& channels)
      : inner_(inner), settings_(settings), channels_(channels) {}

  StepPlan plan(const Turn& turn) override;
  bool follows_beat() const override { return inner_.follows_beat(); }
  bool keeps_remainder() const override { return inner_.keeps_remainder(); }

 private:
  /// A change in any of these starts the noise and the filter again.
  struct Choice {
    DeltaFilterKind filter = DeltaFilterKind::none;
    double hz = 0;
    double refresh_hz = 0;
    std::uint32_t seed = 0;

    friend bool operator==(const Choice&, const Choice&) = default;
  };

  void follow_settings();
  Duration with_noise(Duration elapsed);

  Policy& inner_;
  const Settings& settings_;
  const Channels& channels_;

  Choice choice_;
  std::unique_ptr<DeltaFilter> filter_;
  Random random_{0};
  Duration error_{};  ///< of the last reading
};

}  // namespace looplab::detail
