// Fits the two factors that make this computer behave like the published phone.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/settings/settings.hpp"
#include "engine/time/time.hpp"

namespace looplab {

struct Calibration {
  double main_factor = 1;
  double sim_factor = 1;
  /// Set if this computer is the slower one: it cannot be made faster, so that factor is 1.
  std::string warning;

  /// Fills in the factors that are 0, if the settings emulate a device.
  void apply_to(Settings& settings) const;
};

bool needs_calibration(const Settings& settings);

/// From the processor time that the two published cells' work takes here.
Calibration fit_factors(Seconds frame_cpu, Seconds step_cpu);

/// Keeps two cores busy for under three seconds.
Calibration calibrate();
/// The same. Empty if it was cancelled.
std::optional<Calibration> calibrate_unless(const std::function<bool()>& cancelled);

}  // namespace looplab
