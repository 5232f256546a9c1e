// Stretches physics steps to the emulated phone's time, even while this computer changes speed.
//
// A fixed multiple would pass on every change of clock rate, and all competition for the caches. So
// each step is followed by one of a reference world, in time that would be spent waiting anyway.
// That world's work is always the same, and of the same kind, so its time gives the speed.
// Owned by the thread that steps.
#pragma once

#include <array>
#include <optional>

#include "engine/sim/simulation.hpp"

namespace looplab {

class PhoneSteps {
 public:
  /// With an emulated phone in `settings`, the reference world is made now and not within a step.
  PhoneSteps(const Clock& clock, const Settings& settings);

  /// Just after a step that used `own` processor time: the work that is left to do.
  Duration extra(const Settings& settings, Duration own);
  /// The median of the reference world's last few steps. 0 before the first.
  Duration reference_time() const;

 private:
  void make_reference(EngineKind engine);

  const Clock& clock_;
  Probe probe_;
  EngineKind engine_{};
  std::optional<Simulation> reference_;
  std::array<Duration, 7> recent_{};
  std::size_t timed_ = 0;
};

}  // namespace looplab
