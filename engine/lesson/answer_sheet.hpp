// One student's answers to one lesson, and their file (docs/homework.md). Any thread.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/lesson/lesson.hpp"

namespace looplab {

inline constexpr std::string_view sheet_format = "looplab-answers";
inline constexpr int sheet_version = 2;
inline constexpr std::size_t max_name_bytes = 100;
inline constexpr std::size_t max_written_bytes = 1000;

struct StepAnswer {
  std::optional<std::size_t> prediction;  ///< counts from 0
  /// By metric key. A value is NaN if the run gave none.
  std::vector<std::pair<std::string, double>> measured;
  std::string written;
  bool change_made = false;  ///< the student has seen the result, so the prediction is final
  /// Of `measured`: "measured", "emulated" or "modelled". Empty in a sheet of version 1.
  std::string basis;

  bool operator==(const StepAnswer&) const = default;
};

struct AnswerSheet {
  std::string name;      ///< the student's
  std::string title;     ///< the lesson's
  std::string identity;  ///< from `lesson_identity`
  std::vector<StepAnswer> steps;

  bool operator==(const AnswerSheet&) const = default;
};

/// 16 hexadecimal digits that depend only on the lesson's title and its steps' questions, choices
/// and changes. So a handout has its lesson's identity, and correcting an answer keeps it.
std::string lesson_identity(const Lesson& lesson);

AnswerSheet blank_sheet(const Lesson& lesson);
std::string sheet_text(const AnswerSheet& sheet);

// These throw `bad_file`, naming the place and the cause.
AnswerSheet read_sheet(const Json& document);
AnswerSheet load_sheet(const std::filesystem::path& path);
/// Also refuses a sheet that is not for `lesson`, or has a step or a choice that it lacks.
AnswerSheet read_sheet(const Json& document, const Lesson& lesson);
AnswerSheet load_sheet(const std::filesystem::path& path, const Lesson& lesson);

}  // namespace looplab
