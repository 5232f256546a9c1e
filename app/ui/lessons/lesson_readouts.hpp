// The numbers that a lesson's step is about.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "engine/lesson/lesson_player.hpp"

namespace looplab {

/// "2.5 times as fast", "40% as long" or "about the same". Empty where a ratio would mean nothing.
Text size_of_change(const Metric& metric, double before, double after);

/// Whether the readouts show the step's model. They go back to the live run while the student tries
/// other values of the control.
bool shows_model(const LessonPlayer& player, const Settings& settings);

/// A large number and a plot for each metric that the step has an expectation of.
void lesson_readouts(Ui& ui, Rect rect, const LessonPlayer& player, const Settings& settings);

}  // namespace looplab
