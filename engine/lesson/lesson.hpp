// A lesson as plain values, and its file (docs/homework.md).
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "engine/experiment/result.hpp"
#include "engine/scene/scene.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

class Json;

struct Expectation {
  const Metric* metric = nullptr;
  Range range;

  bool holds_for(const RunResult& result) const {
    return result.value(*metric) >= range.low && result.value(*metric) <= range.high;
  }
};

/// A part of the loop that a step draws from the live run.
enum class Diagram { none, accumulator, buffers, latency };
/// The values of "show", from `Diagram::accumulator` on.
inline constexpr std::array<std::string_view, 3> diagram_names{"accumulator", "buffers", "latency"};

/// A situation, a question about one change to it, and what the change should show.
struct LessonStep {
  std::string title;
  std::shared_ptr<const Scene> scene;
  Settings settings;
  std::string question;
  std::vector<std::string> choices;
  std::size_t answer = 0;
  SettingValue change{};
  Duration measure = std::chrono::seconds(3);
  std::string explanation;            ///< a metric's key in braces stands for its value
  std::vector<Expectation> expected;  ///< these metrics are also the readouts
  std::string scene_origin;           ///< a built-in name or a path; empty for an embedded scene
  std::string intro;                  ///< explains terms before the question; may be empty
  Diagram diagram = Diagram::none;
  std::string written_question;  ///< asks for a short written answer; may be empty
  bool scene_is_embedded = false;
};

struct Lesson {
  std::string title;
  std::string summary;
  std::vector<LessonStep> steps;
  std::string source;  ///< the text that it was read from
  /// A copy for students. Its steps have no explanation, their `answer` means nothing, and their
  /// expected ranges are unbounded.
  bool handout = false;
};

inline constexpr std::string_view lesson_format = "looplab-lesson";
inline constexpr int lesson_version = 2;
inline constexpr std::size_t most_lesson_steps = 30;
inline constexpr std::size_t most_choices = 4;
inline constexpr std::size_t most_readouts = 3;

/// A scene file is looked for from `folder`. Throws `bad_file`, naming the place and the cause.
Lesson read_lesson(const Json& document, const std::filesystem::path& folder);
/// A built-in name, its number, or a path. Throws `bad_file`.
Lesson load_lesson(const std::string& name);

/// An explanation with its numbers. Throws `bad_value` for a key that is no metric's.
std::string with_numbers(std::string_view text, const RunResult& result);
/// With no more digits than a lecturer would read out.
std::string spoken_value(double value, const Metric& metric);

// The copy of a lesson that students get (docs/homework.md). Any thread.

/// A lesson file that holds every scene that is not built in, and no answer, explanation, expected
/// range or comment. Throws `bad_value` if the scenes together are too large for one file.
std::string handout_text(const Lesson& lesson);

}  // namespace looplab
