// The value of every setting. A plain value, so it crosses threads by copy.
// Its members and their enums, with defaults, ranges, units and help, are in setting_list.hpp.
#pragma once

#include <cstdint>

namespace looplab {

inline constexpr int most_casters = 8;
inline constexpr int most_workers = 8;

// Such as: enum class Mode { multi, single };
#define LOOPLAB_CHOICES(name, ...) enum class name { __VA_ARGS__ };
#include "engine/settings/setting_list.hpp"

struct Settings {
  // Such as: Mode mode = Mode::multi;
#define LOOPLAB_SETTING(type, member, initial, ...) type member = (initial);
#include "engine/settings/setting_list.hpp"

  /// What `automatic` stands for: the published comparison.
  StepPolicy policy() const {
    if (step != StepPolicy::automatic) return step;
    return mode == Mode::single ? StepPolicy::delta : StepPolicy::fixed;
  }

  /// If so, steps follow the frames and not a beat of their own.
  bool steps_once_a_frame() const {
    return mode == Mode::single && policy() != StepPolicy::accumulator;
  }

  /// Whether real work is stretched to a slower device's time.
  bool emulated() const { return device != Device::host && clock == ClockKind::real; }

  bool has_spikes() const { return frame_spike_ms + step_spike_ms > 0; }

  /// These settings with all artificial load taken off: each that `is_load` has its default.
  Settings without_load() const;

  friend bool operator==(const Settings&, const Settings&) = default;
};

}  // namespace looplab
