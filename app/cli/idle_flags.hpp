// Tells the user about flags, and parts of a sweep, that will do nothing.
#pragma once

#include <span>

#include "engine/experiment/idle_settings.hpp"

namespace looplab {

/// Warns of each of the `flags` that does nothing in any of the `runs`.
void warn_of_idle_flags(std::span<const SettingValue> flags, std::span<const Case> runs,
                        Shown shown);

void warn_of_idle_variations(const Experiment& experiment);

}  // namespace looplab
