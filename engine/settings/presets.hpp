// Well-known loops, each as a few settings.
#pragma once

#include <span>
#include <string_view>

#include "engine/settings/settings.hpp"

namespace looplab {

struct Preset {
  std::string_view name;
  std::string_view label;
  std::string_view help;
  void (*adjust)(Settings&);  ///< on top of the default loop

  /// `settings` with this loop. Load, display and world stay as they are.
  Settings applied_to(Settings settings) const;
};

std::span<const Preset> all_presets();

}  // namespace looplab
