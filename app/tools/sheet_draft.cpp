#include "app/tools/sheet_draft.hpp"

#include "engine/core/utf8.hpp"

namespace looplab {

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

void SheetDraft::change_to(AnswerSheet sheet) {
  if (sheet == sheet_) return;
  sheet_ = std::move(sheet);
  changed_ = true;
}

}  // namespace looplab
