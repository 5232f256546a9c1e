#include "app/tools/sheet_draft.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/output_file.hpp"
#include "engine/core/utf8.hpp"

namespace looplab {

SheetDraft::SheetDraft(const Lesson& lesson, const std::filesystem::path& folder)
    : sheet_(blank_sheet(lesson)) {
  if (folder.empty()) return;
  const std::filesystem::path path = folder / (key_of(lesson) + ".json");
  if (resume(lesson, path)) writer_.emplace(path);
}

std::string SheetDraft::key_of(const Lesson& lesson) {
  return lesson_identity(lesson) + (lesson.handout ? "-handout" : "");
}

bool SheetDraft::resume(const Lesson& lesson, const std::filesystem::path& path) {
  std::error_code stuck;
  try {
    if (std::filesystem::exists(path, stuck)) sheet_ = load_sheet(path, lesson);
    return true;
  } catch (const Error& failure) {
    const std::filesystem::path kept = unused_stem(path.parent_path()).concat(".json");
    std::filesystem::rename(path, kept, stuck);
    problem_ = stuck ? fmt::format(
                           "the earlier answers cannot be read or set aside, so new ones "
                           "would not survive a crash: {}",
                           failure.what())
                     : fmt::format("the earlier answers cannot be read, and are kept as {}: {}",
                                   kept.string(), failure.what());
    return !stuck;
  }
}

void SheetDraft::set_name(std::string_view name) {
  AnswerSheet next = sheet_;
  next.name = cut_to(name, max_name_bytes);
  change_to(std::move(next));
}

void SheetDraft::set_written(std::size_t step, std::string_view text) {
  AnswerSheet next = sheet_;
  next.steps.at(step).written = cut_to(text, max_written_bytes);
  change_to(std::move(next));
}

void SheetDraft::follow(const LessonPlayer& player) {
  using enum LessonPlayer::Phase;
  const Position now{player.lesson(), player.index(), player.phase(), player.prediction()};
  if (std::exchange(seen_, now) == now || now.lesson == nullptr) return;
  if (now.phase < measure) attempt_discarded_ = false;
  if (attempt_discarded_ || lesson_identity(*now.lesson) != sheet_.identity) return;

  AnswerSheet next = sheet_;
  StepAnswer& answer = next.steps.at(now.step);
  if (now.prediction && !answer.change_made) answer.prediction = now.prediction;
  if (now.phase >= measure) answer.change_made = true;
  if (now.phase == explain) {
    answer.basis = player.outcome().basis;
    answer.measured.clear();
    for (const Expectation& readout : player.step().expected)
      answer.measured.emplace_back(readout.metric->key, player.result().value(*readout.metric));
  }
  change_to(std::move(next));
}

void SheetDraft::start_anew() {
  attempt_discarded_ = seen_.phase >= LessonPlayer::Phase::measure;
  change_to({.title = sheet_.title,
             .identity = sheet_.identity,
             .steps = std::vector<StepAnswer>(sheet_.steps.size())});
}

std::optional<std::string> SheetDraft::take_problem() {
  if (problem_ || !writer_) return std::exchange(problem_, std::nullopt);
  const std::optional<std::string> failure = writer_->take_failure();
  if (!failure) return std::nullopt;
  return "the answers would not survive a crash: " + *failure;
}

void SheetDraft::change_to(AnswerSheet sheet) {
  if (sheet == sheet_) return;
  sheet_ = std::move(sheet);
  if (writer_) writer_->write(sheet_text(sheet_));
}

}  // namespace looplab
