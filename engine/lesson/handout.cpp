// handout_text writes from the lesson's values and copies nothing of its text, so that a comment in
// the lecturer's file cannot reach the students.
#include "engine/lesson/lesson.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text_file.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

std::string setting_member(const Setting& setting, double value) {
  return fmt::format(R"("{}": {})", setting.name, setting.json(value));
}

/// Numbered, as a file's name may give an answer away.
std::string embedded_name(std::size_t index) { return fmt::format("scene-{}", index + 1); }

/// Adds the step's scene to `embedded`, unless it is built in or already there.
std::string handout_scene_name(const LessonStep& step, std::vector<std::string>& embedded) {
  if (const auto built_in = built_in_named("scene", step.scene_origin))
    return std::string(*built_in);
  std::string text = scene_text(*step.scene);
  text.pop_back();  // the last line's end
  const std::size_t index = std::ranges::find(embedded, text) - embedded.begin();
  if (index == embedded.size()) embedded.push_back(std::move(text));
  return embedded_name(index);
}

std::string handout_step(const LessonStep& step, const std::string& scene_name) {
  std::vector<std::string> settings;
  for (const Setting& setting : all_settings()) {
    if (setting.get(step.settings) != setting.get(step.scene->settings))
      settings.push_back(setting_member(setting, setting.get(step.settings)));
  }
  std::vector<std::string> choices;
  std::ranges::transform(step.choices, std::back_inserter(choices), json_string);
  std::vector<std::string> readouts;
  readouts.reserve(step.expected.size());
  for (const Expectation& expected : step.expected)
    readouts.push_back(json_string(expected.metric->key));

  std::vector<std::string> members;
  const auto add = [&](std::string_view key, const std::string& json) {
    members.push_back(fmt::format(R"("{}": {})", key, json));
  };
  add("title", json_string(step.title));
  add("scene", json_string(scene_name));
  if (!settings.empty()) add("settings", fmt::format("{{{}}}", fmt::join(settings, ", ")));
  if (!step.intro.empty()) add("intro", json_string(step.intro));
  if (step.diagram != Diagram::none)
    add("show", json_string(diagram_names.at(static_cast<std::size_t>(step.diagram) - 1)));
  add("question", json_string(step.question));
  add("choices", fmt::format("[{}]", fmt::join(choices, ", ")));
  add("change", '{' + setting_member(*step.change.setting, step.change.value) + '}');
  add("measure", fmt::format("{}", to_seconds(step.measure)));
  add("readouts", fmt::format("[{}]", fmt::join(readouts, ", ")));
  if (!step.written_question.empty()) add("written", json_string(step.written_question));
  return fmt::format("    {{{}}}", fmt::join(members, ",\n     "));
}

/// Scenes that each fit in a file may not fit in one together.
void refuse_unreadable_handout(const std::string& text) {
  if (text.size() > largest_text_file_mib << 20) {
    throw Error(
        ErrorCode::bad_value,
        fmt::format("the handout would be larger than the limit of {} MiB", largest_text_file_mib));
  }
  try {
    read_lesson(Json::parse({"the handout", text}), {});
  } catch (const Error& problem) {
    throw Error(ErrorCode::bad_value, problem.what());
  }
}

}  // namespace

std::string handout_text(const Lesson& lesson) {
  std::vector<std::string> scenes;
  std::vector<std::string> steps;
  steps.reserve(lesson.steps.size());
  for (const LessonStep& step : lesson.steps)
    steps.push_back(handout_step(step, handout_scene_name(step, scenes)));

  std::string text = fmt::format(
      "{{\n  \"format\": \"{}\", \"version\": {}, \"handout\": true,\n  \"title\": {},\n",
      lesson_format, lesson_version, json_string(lesson.title));
  if (!lesson.summary.empty())
    text += fmt::format("  \"summary\": {},\n", json_string(lesson.summary));
  text += fmt::format("  \"steps\": [\n{}\n  ]", fmt::join(steps, ",\n"));
  for (std::size_t i = 0; i < scenes.size(); ++i)
    scenes[i] = fmt::format("\"{}\": {}", embedded_name(i), scenes[i]);
  if (!scenes.empty()) text += fmt::format(",\n  \"scenes\": {{\n{}}}", fmt::join(scenes, ",\n"));
  text += "\n}\n";
  refuse_unreadable_handout(text);
  return text;
}

}  // namespace looplab
