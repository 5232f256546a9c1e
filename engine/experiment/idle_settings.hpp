// Which settings do nothing in a run, and which of a sweep's values give the same runs. Any thread.
#pragma once

#include <utility>

#include "engine/experiment/experiment.hpp"

namespace looplab {

enum class Shown { in_a_window, nowhere };

/// Why the setting's value does nothing in that run, to follow "as". Empty if it does something.
std::string_view why_idle(const Setting& setting, const Case& run, Shown shown);

/// Something that a sweep varies to no effect, whatever else it varies.
struct IdleVariation {
  std::size_t factor = 0;
  /// None of its values differ. If null, only the two `levels` are the same.
  const Setting* setting = nullptr;
  std::pair<std::size_t, std::size_t> levels;
  std::string_view why;  ///< to follow "as"
};

std::vector<IdleVariation> idle_variations(const Experiment& experiment);

}  // namespace looplab
