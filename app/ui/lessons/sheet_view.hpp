// A student's answer sheet as a page: their name, and what they have done in each step.
#pragma once

#include "app/tools/sheet_draft.hpp"
#include "app/ui/kit/ui.hpp"

namespace looplab {

enum class SheetRequest { none, close, save, start_anew };

SheetRequest sheet_view(Ui& ui, Rect rect, const Lesson& lesson, Origin origin, SheetDraft& draft);

}  // namespace looplab
