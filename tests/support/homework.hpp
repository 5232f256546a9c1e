// A lesson of two steps with an embedded scene, and ways to vary it.
#pragma once

#include "engine/core/json.hpp"
#include "engine/lesson/answer_sheet.hpp"
#include "engine/lesson/lesson.hpp"
#include "tests/support/files.hpp"

namespace looplab::test {

inline std::string homework_text() {
  return contents_of(LOOPLAB_SOURCE_DIR "/tests/samples/lesson-2.json");
}

inline Lesson lesson_from(const std::string& text, const std::filesystem::path& folder = ".") {
  return read_lesson(Json::parse({"l.json", text}), folder);
}

inline Lesson homework() { return lesson_from(homework_text()); }

/// Throws if `text` lacks `from`.
inline std::string with_first_replaced(std::string text, std::string_view from,
                                       std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

/// For `homework()`, whose right answers are 1 and 0.
inline AnswerSheet homework_sheet(const std::string& name, std::optional<std::size_t> first = 1,
                                  std::optional<std::size_t> second = 0) {
  AnswerSheet sheet = blank_sheet(homework());
  sheet.name = name;
  sheet.steps[0].prediction = first;
  sheet.steps[1].prediction = second;
  return sheet;
}

}  // namespace looplab::test
