// The answer sheet that a student is filling in. A copy on disk follows every change, so the work
// outlives a crash. Main thread only.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/tools/draft_writer.hpp"
#include "engine/lesson/answer_sheet.hpp"
#include "engine/lesson/lesson_player.hpp"

namespace looplab {

class SheetDraft {
 public:
  /// Continues the draft for this lesson in `folder`, if there is one. A damaged draft is renamed
  /// and reported. With an empty `folder`, nothing is read or written.
  SheetDraft(const Lesson& lesson, const std::filesystem::path& folder);

  /// Lessons with the same key share a draft. A handout has its own, since the lesson that it was
  /// made from lets a prediction be skipped.
  static std::string key_of(const Lesson& lesson);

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

  /// Why the earlier draft could not be read, or this one cannot be written, once.
  std::optional<std::string> take_problem();

 private:
  struct Position {
    const Lesson* lesson = nullptr;
    std::size_t step = 0;
    LessonPlayer::Phase phase = LessonPlayer::Phase::predict;
    std::optional<std::size_t> prediction;

    bool operator==(const Position&) const = default;
  };

  /// False if a damaged draft is still at `path`.
  bool resume(const Lesson& lesson, const std::filesystem::path& path);
  void change_to(AnswerSheet sheet);

  AnswerSheet sheet_;
  Position seen_;
  bool attempt_discarded_ = false;  ///< by `start_anew`, after its change was made
  std::optional<std::string> problem_;
  std::optional<DraftWriter> writer_;
};

}  // namespace looplab
