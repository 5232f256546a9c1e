// Fits the two factors that make this computer behave like the published phone.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "engine/settings/settings.hpp"
#include "engine/time/time.hpp"

namespace looplab {

struct Calibration {
  double main_factor = 1;
  double sim_factor = 1;
  /// Set if this computer is too slow to be fitted.
  std::string warning;
  /// Each engine takes its own time over a step. One that is not here gets `sim_factor`.
  std::map<EngineKind, double> sim_factors;

  /// Fills in the factors that are 0, if the settings emulate a device.
  void apply_to(Settings& settings) const;
};

bool needs_calibration(const Settings& settings);

/// From the processor time that the two published cells' work takes here. A step cannot be made
/// faster, so its factor is at least 1.
Calibration fit_factors(Seconds frame_cpu, Seconds step_cpu);

/// For each of these engines in turn, which keeps two cores busy for under three seconds. Empty if
/// it was cancelled.
std::optional<Calibration> calibrate_for(const std::set<EngineKind>& engines,
                                         const std::function<bool()>& cancelled);

}  // namespace looplab
