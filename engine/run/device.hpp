// Emulating a slower computer: the phone of the published experiment.
// On the real clock a stage does its real work and then stays busy in proportion to it. On the
// virtual clock work takes no time, so a model charges for it.
#pragma once

#include <algorithm>
#include <cmath>

#include "engine/settings/settings.hpp"
#include "engine/time/clock.hpp"

namespace looplab {

/// The two published cells that the emulation is fitted to (Kim Suntae, LINE Engineering, 2016).
namespace phone {

/// Under 1, the computer is slower than the phone; see `multiplies_to_do`.
inline constexpr double least_main_factor = 0.05;
inline constexpr int multiplies = 900'000;
inline constexpr Seconds frame{1 / 31.7};
inline constexpr int objects = 760;
inline constexpr int multiplies_with_objects = 300'000;
inline constexpr Seconds step{1 / 32.2};

/// Contacts grow with the square of the density. Beyond the published 1080 objects the box grows
/// instead, so the cost goes on in proportion.
constexpr Seconds modelled_step(int bodies) {
  constexpr int densest = 1080;
  return step * bodies * std::min(bodies, densest) / (objects * objects);
}

}  // namespace phone

/// A computer cannot be made to multiply faster, but it can be given fewer multiplies. So where the
/// phone is the faster one, only its share of them is done, which takes the phone's time.
inline int multiplies_to_do(const Settings& settings) {
  const bool phone_is_faster =
      settings.emulated() && settings.main_factor > 0 && settings.main_factor < 1;
  return phone_is_faster ? static_cast<int>(std::lround(settings.overload * settings.main_factor))
                         : settings.overload;
}

/// Measures the processor time of one stage, from its construction.
class DeviceTimer {
 public:
  DeviceTimer(const Clock& clock, const Settings& settings, double factor)
      : clock_(clock),
        extra_share_(settings.emulated() ? std::max(factor - 1, 0.0) : 0),
        start_(extra_share_ > 0 ? clock.stage_time() : Duration()) {}

  /// How much longer the device would have taken so far.
  Duration extra() const { return to_duration(used() * extra_share_); }
  /// The processor time so far, less `exempt`. 0 if the stage is not stretched.
  Duration used(Duration exempt = {}) const {
    return extra_share_ > 0 ? clock_.stage_time() - start_ - exempt : Duration();
  }

 private:
  const Clock& clock_;
  double extra_share_;
  Duration start_;
};

}  // namespace looplab
