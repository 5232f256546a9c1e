// Stretches physics steps to the emulated phone's time, even while this computer changes speed.
//
// A fixed multiple would pass on every change of clock rate, and all competition for the caches. So
// within the time that a step spends waiting, a reference world takes a step too. It is
// the published cell that the phone is fitted to, so its time here gives the multiple afresh.
// Owned by the thread that steps.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "engine/load/load_options.hpp"
#include "engine/sim/simulation.hpp"

namespace looplab {

class PhoneSteps {
 public:
  /// If `options` need the reference world, it is made now and not within a step.
  PhoneSteps(const Clock& clock, const LoadOptions& options);

  /// Just after a step that used `own` processor time. `spend` keeps the thread busy, and is false
  /// if that was cut short. So then is this.
  bool stretch(const LoadOptions& options, Duration own,
               const std::function<bool(Duration)>& spend);

 private:
  void make_reference(EngineKind engine);
  void time_reference(EngineKind engine);
  Duration reference_time(const LoadOptions& options) const;

  const Clock& clock_;
  Probe probe_;
  EngineKind engine_{};
  std::optional<Simulation> reference_;
  std::array<Duration, 8> recent_{};  ///< the times of its last steps
  std::size_t timed_ = 0;
  Time last_step_{};
};

}  // namespace looplab
