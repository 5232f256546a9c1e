#include "engine/lesson/answer_sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>
#include <limits>

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

constexpr std::array<std::string_view, 3> basis_names{"measured", "emulated", "modelled"};

std::string step_answer_text(const StepAnswer& answer) {
  std::vector<std::string> members;
  if (answer.prediction)
    members.push_back(fmt::format(R"("prediction": {})", *answer.prediction + 1));
  if (answer.change_made) members.emplace_back(R"("change_made": true)");
  std::vector<std::string> values;
  values.reserve(answer.measured.size());
  for (const auto& [key, value] : answer.measured) {
    values.push_back(json_string(key) + ": " +
                     (std::isfinite(value) ? fmt::format("{}", value) : "null"));
  }
  if (!values.empty())
    members.push_back(fmt::format(R"("measured": {{{}}})", fmt::join(values, ", ")));
  if (!answer.basis.empty()) members.push_back(R"("basis": )" + json_string(answer.basis));
  if (!answer.written.empty()) members.push_back(R"("written": )" + json_string(answer.written));
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string read_limited_text(const Json& value, std::size_t most_bytes) {
  if (value.string().size() > most_bytes)
    value.fail(fmt::format("this is longer than the limit of {} bytes", most_bytes));
  return value.string();
}

StepAnswer read_step_answer(const Json& object, int version) {
  constexpr double largest = std::numeric_limits<double>::max();
  object.allow_keys({"prediction", "change_made", "measured", "basis", "written"});
  StepAnswer answer;
  if (const Json* prediction = object.find("prediction"))
    answer.prediction = prediction->integer(1, most_choices) - 1;
  if (const Json* made = object.find("change_made")) answer.change_made = made->boolean();
  if (const Json* measured = object.find("measured")) {
    if (measured->members().size() > most_readouts)
      measured->fail(fmt::format("more than the limit of {} metrics", most_readouts));
    for (const Json& value : measured->members()) {
      answer.measured.emplace_back(
          metric_named(value.key(), value).key,
          value.type() == Json::Type::null ? no_value : value.number(-largest, largest));
    }
  }
  if (const Json* basis = object.find("basis")) {
    if (version == 1) basis->fail(R"(this needs "version": 2)");
    answer.basis = basis_names.at(basis->choice(basis_names));
  }
  if (const Json* written = object.find("written"))
    answer.written = read_limited_text(*written, max_written_bytes);
  return answer;
}

/// Students send all kinds of files. One that is plainly something else gets a plain message, and
/// not a complaint about its first character.
Json parse_sheet_file(const std::filesystem::path& path) {
  std::string text = read_text_file(path);
  if (!text.empty() && text.find("looplab-") == std::string::npos)
    throw Error(ErrorCode::bad_file, path.string() + ": this is not an answer sheet");
  return Json::parse({path.string(), std::move(text)});
}

}  // namespace

// Sheets store the result, so neither this function nor `Hash` may ever give another.
std::string lesson_identity(const Lesson& lesson) {
  Hash hash;
  hash.add(lesson.title);
  for (const LessonStep& step : lesson.steps) {
    hash.add(step.question);
    hash.add(step.written_question);
    hash.add(step.choices.size());
    for (const std::string& choice : step.choices) hash.add(choice);
    const auto [setting, value] = step.change;
    hash.add(setting->name);
    if (setting->choices.empty()) {
      hash.add(std::bit_cast<std::uint64_t>(value == 0 ? 0.0 : value));  // never -0
    } else {
      hash.add(setting->choice_name(value));  // its position may differ in another release
    }
  }
  return hash_text(hash.value());
}

AnswerSheet blank_sheet(const Lesson& lesson) {
  return {.title = lesson.title,
          .identity = lesson_identity(lesson),
          .steps = std::vector<StepAnswer>(lesson.steps.size())};
}

std::string sheet_text(const AnswerSheet& sheet) {
  std::vector<std::string> steps;
  steps.reserve(sheet.steps.size());
  for (const StepAnswer& answer : sheet.steps) steps.push_back(step_answer_text(answer));
  return fmt::format(R"({{
  "format": "{}", "version": {},
  "name": {},
  "title": {},
  "identity": {},
  "steps": [
    {}
  ]
}}
)",
                     sheet_format, sheet_version, json_string(sheet.name), json_string(sheet.title),
                     json_string(sheet.identity), fmt::join(steps, ",\n    "));
}

AnswerSheet read_sheet(const Json& document) {
  if (const Json* format = document.find("format");
      format != nullptr && format->string() == lesson_format)
    format->fail("this is a lesson or a handout, not an answer sheet");
  const int version = document.expect_format(sheet_format, sheet_version);
  document.allow_keys({"format", "version", "name", "title", "identity", "steps"});
  AnswerSheet sheet{.name = read_limited_text(document.at("name"), max_name_bytes),
                    .title = document.at("title").string(),
                    .identity = document.at("identity").string()};
  if (sheet.identity.size() != 16 ||
      sheet.identity.find_first_not_of("0123456789abcdef") != std::string::npos)
    document.at("identity").fail("expected 16 hexadecimal digits");
  for (const Json& step : document.at("steps").items(1, most_lesson_steps))
    sheet.steps.push_back(read_step_answer(step, version));
  return sheet;
}

AnswerSheet read_sheet(const Json& document, const Lesson& lesson) {
  AnswerSheet sheet = read_sheet(document);
  if (sheet.identity != lesson_identity(lesson)) {
    if (sheet.title != lesson.title)
      document.at("title").fail("this sheet belongs to another lesson, " + in_quotes(sheet.title));
    document.at("identity")
        .fail(fmt::format(
            "this sheet belongs to another version of {}, with other questions, choices or changes",
            in_quotes(sheet.title)));
  }
  const auto steps = document.at("steps").items(lesson.steps.size(), lesson.steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (const Json* prediction = steps[i].find("prediction"))
      prediction->integer(1, static_cast<int>(lesson.steps[i].choices.size()));
  }
  return sheet;
}

AnswerSheet load_sheet(const std::filesystem::path& path) {
  return read_sheet(parse_sheet_file(path));
}

AnswerSheet load_sheet(const std::filesystem::path& path, const Lesson& lesson) {
  return read_sheet(parse_sheet_file(path), lesson);
}

}  // namespace looplab
