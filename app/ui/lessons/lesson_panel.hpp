// The text of a lesson's step: the question, the one control that it is about, and then the
// explanation.
#pragma once

#include "app/tools/sheet_draft.hpp"
#include "app/ui/kit/ui.hpp"

namespace looplab {

/// The setting that the step changes. A step about one thread and two offers only those modes.
const Setting& control_of(const LessonStep& step);

void lesson_text(Ui& ui, Rect rect, LessonPlayer& player, SheetDraft& draft, Origin origin,
                 bool paused, Settings& wanted);

/// The field for a step's written answer. Under it is all of an answer that is too long for it.
void written_answer(Ui& ui, Stack& stack, SheetDraft& draft, std::size_t step);

}  // namespace looplab
