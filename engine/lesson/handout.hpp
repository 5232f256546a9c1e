// The copy of a lesson that students get (docs/homework.md). Any thread.
#pragma once

#include <string>

#include "engine/lesson/lesson.hpp"

namespace looplab {

/// A lesson file that holds every scene that is not built in, and no answer, explanation, expected
/// range or comment. Throws `bad_value` if the scenes together are too large for one file.
std::string handout_text(const Lesson& lesson);

}  // namespace looplab
