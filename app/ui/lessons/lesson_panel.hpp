// The parts of a lesson's step on the screen.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "engine/lesson/lesson_player.hpp"

namespace looplab {

/// The question, the one control that it is about, and then the explanation.
void lesson_text(Ui& ui, Rect rect, LessonPlayer& player, Origin origin, bool paused,
                 Settings& wanted);
/// A large number and a plot for each metric that the step has an expectation of.
void lesson_readouts(Ui& ui, Rect rect, const LessonPlayer& player);

}  // namespace looplab
