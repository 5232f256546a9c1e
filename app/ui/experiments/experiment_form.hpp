// The fields of an experiment of the user's own.
#pragma once

#include <functional>

#include "app/ui/experiments/experiment_edits.hpp"
#include "app/ui/kit/ui.hpp"
#include "engine/experiment/idle_settings.hpp"

namespace looplab {

/// Returns the experiment as the user has just changed it, checked. A change that a file could not
/// hold gives a notice instead.
std::optional<Experiment> experiment_form(Ui& ui, Rect rect, const Experiment& now,
                                          std::span<const IdleVariation> idle,
                                          const std::function<PresentScene()>& present);

}  // namespace looplab
