// What artificial work there is, and which computer it is done on.
//
// A slower computer, the phone of the published experiment, is emulated. On the real clock a stage
// does its real work and then stays busy in proportion to it. On the virtual clock work takes no
// time, so a model charges for it.
#pragma once

#include <algorithm>
#include <cmath>

#include "engine/loop/loop_kinds.hpp"
#include "engine/settings/captured_load.hpp"
#include "engine/settings/choices.hpp"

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

/// What the published phone's frame rates imply.
inline constexpr Duration modelled_multiply{35};

struct SpikeOptions {
  double length_ms = 0;
  double every_s = 0;
  SpikePattern pattern{};
};

/// The members are those of Settings.
struct LoadOptions {
  int overload = 0;
  double frame_cost_ms = 0;
  double cost_spread = 0;
  double render_cost_ms = 0;
  double gpu_cost_ms = 0;
  double step_cost_ms = 0;
  SpikeOptions frame_spikes;
  SpikeOptions step_spikes;
  const CapturedLoad* load = nullptr;
  std::uint32_t seed = 0;
  Stepping stepping{};

  ClockKind clock{};
  Device device{};
  EngineKind engine{};
  double main_factor = 0;
  double sim_factor = 0;
  double multiply_ns = 0;
  double reference_step_ms = 0;

  /// Whether real work is stretched to a slower device's time.
  bool emulated() const { return device != Device::host && clock == ClockKind::real; }

  /// A computer cannot be made to multiply faster, but it can be given fewer multiplies. So where
  /// the phone is the faster one, only its share of them is done, which takes the phone's time.
  int multiplies_to_do() const {
    const bool phone_is_faster = emulated() && main_factor > 0 && main_factor < 1;
    return phone_is_faster ? static_cast<int>(std::lround(overload * main_factor)) : overload;
  }

  /// The work that a step has besides its own, but for what a DeviceTimer adds.
  Duration step_load(int bodies) const {
    const bool modelled_phone = clock == ClockKind::modelled && device == Device::phone;
    return from_ms(step_cost_ms) +
           (modelled_phone ? to_duration(phone::modelled_step(bodies)) : Duration());
  }
};

}  // namespace looplab
