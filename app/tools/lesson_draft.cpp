#include "app/tools/lesson_draft.hpp"

#include <algorithm>
#include <cmath>

#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"
#include "engine/lesson/step_record.hpp"

namespace looplab {
namespace {

constexpr std::size_t most_lesson_versions = 200;

bool is_unwritten(const std::string& text) { return tidy(text).empty(); }
bool is_unproposed(const Expectation& readout) { return readout.range == any_value; }

bool names_only_metrics(const std::string& explanation) {
  try {
    with_numbers(explanation, result_of({}));
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

LessonStep blank_step(std::shared_ptr<const Scene> scene, const Settings& settings) {
  LessonStep step{
      .scene = scene, .settings = scene->settings, .choices = {"", ""}, .answer = no_answer};
  change_scene(step, std::move(scene));
  step.settings = for_any_computer(settings, step.settings);
  for (const char* key : {"main_fps", "sim_fps"})
    step.expected.push_back({&metric_named(key), any_value});
  return step;
}

void change_scene(LessonStep& step, std::shared_ptr<const Scene> scene) {
  Settings settings = scene->settings;
  for (const Setting& setting : all_settings()) {
    const double value = setting.get(step.settings);
    if (value != setting.get(step.scene->settings) && setting.name != "watch")
      setting.set(settings, value);
  }
  step.settings = for_any_computer(settings, scene->settings);
  step.scene_origin = built_in_with_text("scene", scene->source).value_or("");
  step.scene_is_embedded = step.scene_origin.empty();
  step.scene = std::move(scene);
}

bool has_change(const LessonStep& step) {
  return step.change.setting != nullptr &&
         step.change.setting->get(step.settings) != step.change.value;
}

bool awaits_ranges(const LessonStep& step) {
  return has_change(step) && std::ranges::any_of(step.expected, is_unproposed);
}

std::vector<Text> needs_of(const LessonStep& step) {
  std::vector<Text> needs;
  const auto need = [&](bool lacking, TextView text) {
    if (lacking) needs.emplace_back(text);
  };
  need(step.change.setting == nullptr, "Choose the control that changes.");
  need(step.change.setting != nullptr && !has_change(step),
       "Choose a new value for the control, other than its starting one.");
  need(is_unwritten(step.title), "Give the step a title.");
  need(is_unwritten(step.question), "Type the question.");
  need(std::ranges::any_of(step.choices, is_unwritten), "Type each choice, or remove it.");
  need(step.answer == no_answer, "Tick the right choice.");
  need(step.expected.empty(), "Add a readout.");
  need(awaits_ranges(step),
       "A readout has no range yet. If this step gives it no value, choose another.");
  need(is_unwritten(step.explanation), "Type the explanation.");
  need(!names_only_metrics(step.explanation),
       "In the explanation, braces must hold a number from the list.");
  const auto is_too_long = [](const std::string& text) {
    return text.size() > longest_lesson_text;
  };
  need(std::ranges::any_of(std::array{step.title, step.intro, step.question, step.explanation,
                                      step.written_question},
                           is_too_long) ||
           std::ranges::any_of(step.choices, is_too_long),
       "One of the texts is too long.");
  return needs;
}

LessonDraft::LessonDraft(Lesson lesson) : now_{std::move(lesson)} {
  now_.lesson.source.clear();
  const bool was_handout = std::exchange(now_.lesson.handout, false);
  for (LessonStep& step : now_.lesson.steps) {
    step.choices.resize(std::max<std::size_t>(step.choices.size(), 2));
    if (was_handout || step.answer >= step.choices.size()) step.answer = no_answer;
    for (Expectation& readout : step.expected)
      readout.range = was_handout ? any_value : readout.range;
  }
}

void LessonDraft::select(std::size_t index) {
  now_.index = std::min(index, lesson().steps.size() - 1);
  end_gesture();
}

bool LessonDraft::is_complete() const {
  return !is_unwritten(lesson().title) &&
         std::ranges::all_of(lesson().steps,
                             [](const LessonStep& step) { return needs_of(step).empty(); });
}

std::optional<Text> LessonDraft::go_to_first_need() {
  for (std::size_t i = 0; i < lesson().steps.size(); ++i) {
    const std::vector<Text> needs = needs_of(lesson().steps[i]);
    if (needs.empty()) continue;
    select(i);
    return Text("Step {} is not finished. {}", i + 1, needs.front());
  }
  return is_unwritten(lesson().title) ? std::optional(Text("Give the lesson a title."))
                                      : std::nullopt;
}

void LessonDraft::begin_edit(bool is_gesture) {
  changed_ = true;
  later_.clear();
  if (std::exchange(in_gesture_, is_gesture) && is_gesture) return;
  if (earlier_.size() == most_lesson_versions) earlier_.pop_front();
  earlier_.push_back(now_);
}

void LessonDraft::set_heading(const std::string& title, const std::string& summary) {
  if (title == lesson().title && summary == lesson().summary) return;
  begin_edit(true);
  now_.lesson.title = title;
  now_.lesson.summary = summary;
}

void LessonDraft::set_step(LessonStep step) {
  if (step == this->step()) return;
  if (!step.runs_like(this->step())) {
    for (Expectation& readout : step.expected) {
      if (std::ranges::count(proposed_, readout) > 0) readout.range = any_value;
    }
  }
  begin_edit(true);
  now_.lesson.steps.at(index()) = std::move(step);
}

void LessonDraft::add_step() {
  std::vector<LessonStep>& steps = now_.lesson.steps;
  if (steps.size() == most_lesson_steps) return;
  begin_edit(false);
  LessonStep added = blank_step(step().scene, step().settings);
  steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(++now_.index), std::move(added));
}

void LessonDraft::remove_step() {
  std::vector<LessonStep>& steps = now_.lesson.steps;
  if (steps.size() == 1) return;
  begin_edit(false);
  steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index()));
  select(index());
}

void LessonDraft::move_step(int by) {
  const std::size_t to = index() + static_cast<std::size_t>(by);
  if (to >= lesson().steps.size()) return;
  begin_edit(false);
  std::swap(now_.lesson.steps.at(index()), now_.lesson.steps.at(to));
  select(to);
}

void LessonDraft::propose_ranges(const LessonStep& modelled, const RunResult& result) {
  for (LessonStep& step : now_.lesson.steps) {
    if (!step.runs_like(modelled)) continue;
    for (Expectation& readout : step.expected) {
      const double value = result.value(*readout.metric);
      if (!is_unproposed(readout) || !std::isfinite(value)) continue;
      readout.range = proposed_range(*readout.metric, value);
      proposed_.push_back(readout);
      changed_ = true;
    }
  }
}

void LessonDraft::travel(std::deque<Version>& from, std::deque<Version>& to) {
  if (from.empty()) return;
  to.push_back(std::exchange(now_, std::move(from.back())));
  from.pop_back();
  changed_ = true;
  end_gesture();
}

}  // namespace looplab
