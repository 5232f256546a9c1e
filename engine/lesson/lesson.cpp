#include "engine/lesson/lesson.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/wording.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

constexpr std::size_t longest_text = 2000;

std::string read_prose(const Json& value) {
  if (tidy(value.string()).empty()) value.fail("this cannot be empty");
  if (value.string().size() > longest_text)
    value.fail(fmt::format("this is longer than the limit of {} bytes", longest_text));
  return value.string();
}

/// A lesson runs in the window, so it keeps to the window's limits.
std::vector<SettingValue> read_window_settings(const Json& object) {
  std::vector<SettingValue> values = read_setting_values(object);
  for (const auto& [setting, value] : values) {
    if (setting->name == "clock") object.fail("a lesson cannot choose the clock");
    if (setting->window_high > 0 && value > setting->window_high) {
      object.fail(fmt::format("{} over {} would freeze the window", setting->name,
                              setting->display(setting->window_high)));
    }
  }
  return values;
}

std::vector<Expectation> read_expectations(const Json& object) {
  if (object.members().empty() || object.members().size() > 3)
    object.fail("expected 1 to 3 metrics");
  std::vector<Expectation> expected;
  for (const Json& member : object.members()) {
    const auto ends = member.items(2, 2);
    const double low = ends[0].number(-1e12, 1e12);
    const double high = ends[1].number(-1e12, 1e12);
    if (high < low) member.fail("write the lower end first");
    expected.push_back({&metric_named(member.key(), member), {low, high}});
  }
  return expected;
}

/// `lesson` gives the scene and settings that all its steps share.
void read_situation(const Json& object, const Json& lesson, const std::filesystem::path& folder,
                    LessonStep& step) {
  const Json* named = object.find("scene") != nullptr ? object.find("scene") : lesson.find("scene");
  try {
    step.scene_origin = named != nullptr ? scene_name_from(named->string(), folder) : "contact";
    step.scene = load_scene(step.scene_origin);
  } catch (const Error& problem) {
    (named != nullptr ? *named : object).fail(problem.what());
  }
  step.settings = step.scene->settings;
  for (const Json* settings : {lesson.find("settings"), object.find("settings")}) {
    if (settings == nullptr) continue;
    for (const auto& [setting, value] : read_window_settings(*settings))
      setting->set(step.settings, value);
  }
}

LessonStep read_step(const Json& object, const Json& lesson, const std::filesystem::path& folder) {
  object.allow_keys({"title", "scene", "settings", "question", "choices", "answer", "change",
                     "measure", "explanation", "expect"});
  LessonStep step{.title = read_prose(object.at("title")),
                  .question = read_prose(object.at("question"))};
  read_situation(object, lesson, folder, step);
  for (const Json& choice : object.at("choices").items(2, 4))
    step.choices.push_back(read_prose(choice));
  step.answer = object.at("answer").integer(1, static_cast<int>(step.choices.size())) - 1;

  const Json& change = object.at("change");
  if (change.members().size() != 1) change.fail("expected exactly one setting");
  step.change = read_window_settings(change)[0];
  if (step.change.setting->get(step.settings) == step.change.value)
    change.fail("the step already starts with this value");
  if (const Json* measure = object.find("measure"))
    step.measure = from_seconds(measure->number(1, 30));

  step.expected = read_expectations(object.at("expect"));
  step.explanation = read_prose(object.at("explanation"));
  try {
    with_numbers(step.explanation, result_of({}));
  } catch (const Error& problem) {
    object.at("explanation").fail(problem.what());
  }
  return step;
}

}  // namespace

Lesson read_lesson(const Json& document, const std::filesystem::path& folder) {
  document.expect_format(lesson_format, 1);
  document.allow_keys({"format", "version", "title", "summary", "scene", "settings", "steps"});
  Lesson lesson{.title = read_prose(document.at("title")), .source = document.source_text()};
  if (const Json* summary = document.find("summary")) lesson.summary = summary->string();
  for (const Json& step : document.at("steps").items(1, 30))
    lesson.steps.push_back(read_step(step, document, folder));
  return lesson;
}

Lesson load_lesson(const std::string& name) {
  // The built-in ones are named like "2-tunnelling", and either half will do.
  std::string whole = name;
  std::error_code unknown;
  const std::string half = std::filesystem::exists(name, unknown) ? name : tidy(name);
  for (const std::string_view known : built_in_names("lesson")) {
    if (known.starts_with(half + '-') || known.substr(known.find('-') + 1) == half) whole = known;
  }
  return read_lesson(Json::parse(built_in_or_file("lesson", whole)),
                     std::filesystem::path(name).parent_path());
}

std::string spoken_value(double value, const Metric& metric) {
  if (std::isnan(value)) return "–";
  if (metric.is_change()) return signed_percent(value);
  if (metric.whole) return with_thousands(std::llround(value));
  return fmt::format("{:.{}f}", value,
                     metric.is_frame_rate() || value >= 10 ? 1
                     : value < 0.01 && value > 0           ? 3
                                                           : 2);
}

std::string with_numbers(std::string_view text, const RunResult& result) {
  std::string filled;
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos)
      throw Error(ErrorCode::bad_value, in_quotes(text.substr(open)) + " has no closing brace");
    const Metric& metric = metric_named(text.substr(open + 1, close - open - 1));
    filled.append(text.substr(0, open)).append(spoken_value(result.value(metric), metric));
    text.remove_prefix(close + 1);
  }
  return filled.append(text);
}

}  // namespace looplab
