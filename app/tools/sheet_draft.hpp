// The answer sheet that a student is filling in. Main thread only.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "engine/lesson/answer_sheet.hpp"
#include "engine/lesson/lesson_player.hpp"

namespace looplab {

class SheetDraft {
 public:
  explicit SheetDraft(AnswerSheet sheet) : sheet_(std::move(sheet)) {}

  const AnswerSheet& sheet() const { return sheet_; }

  // A text that is too long for a sheet is cut between two characters.
  void set_name(std::string_view name);
  void set_written(std::size_t step, std::string_view text);

  /// Call it in every frame. It records the prediction, and the readouts once they are explained.
  /// It ignores a player that has no lesson open, or another one.
  void follow(const LessonPlayer& player);
  /// True once the step's change has been made. Playing the step again then replaces only the
  /// measured values.
  bool prediction_is_final(std::size_t step) const { return sheet_.steps.at(step).change_made; }

  /// Clears the name and all answers. A measurement that is under way is not recorded.
  void start_anew();

  /// Whether the sheet has changed since the last call.
  bool take_change() { return std::exchange(changed_, false); }

 private:
  struct Position {
    const Lesson* lesson = nullptr;
    std::size_t step = 0;
    LessonPlayer::Phase phase = LessonPlayer::Phase::predict;
    std::optional<std::size_t> prediction;

    bool operator==(const Position&) const = default;
  };

  void change_to(AnswerSheet sheet);

  AnswerSheet sheet_;
  Position seen_;
  bool attempt_discarded_ = false;  ///< by `start_anew`, after its change was made
  bool changed_ = false;
};

}  // namespace looplab
