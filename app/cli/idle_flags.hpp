// Tells the user about flags that will do nothing.
#pragma once

#include <span>

#include "engine/experiment/experiment.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

enum class Shown { in_a_window, nowhere };

/// Warns of each of the `flags` that does nothing in any of the `runs`.
void warn_of_idle_flags(std::span<const SettingValue> flags, std::span<const Case> runs,
                        Shown shown);

}  // namespace looplab
