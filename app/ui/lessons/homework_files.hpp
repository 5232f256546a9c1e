// The dialogs that save a lesson's handout and a student's sheet.
#pragma once

#include "app/ui/dialogs/dialogs.hpp"
#include "app/ui/lessons/lesson_list.hpp"
#include "engine/lesson/answer_sheet.hpp"

namespace looplab {

// Neither replaces the lesson's own file, or one of its scenes.
void ask_to_save_handout(Dialogs& dialogs, const ListedLesson& listed);
void ask_to_save_sheet(Dialogs& dialogs, const ListedLesson& listed, const AnswerSheet& sheet);

}  // namespace looplab
