// The lesson that is being made, with its undo. It may be unfinished. Main thread only.
#pragma once

#include <deque>
#include <optional>

#include "engine/core/text.hpp"
#include "engine/lesson/lesson.hpp"

namespace looplab {

/// With nothing asked yet.
LessonStep blank_step(std::shared_ptr<const Scene> scene, const Settings& settings);
/// Gives the step that scene, and keeps the settings that it had changed.
void change_scene(LessonStep& step, std::shared_ptr<const Scene> scene);

/// Whether it has a change that can be run.
bool has_change(const LessonStep& step);
bool awaits_ranges(const LessonStep& step);
/// What the step still needs before a lesson can be played, in the order of the form.
std::vector<Text> needs_of(const LessonStep& step);

class LessonDraft {
 public:
  /// Any lesson that could be read in part, or a handout.
  explicit LessonDraft(Lesson lesson);

  const Lesson& lesson() const { return now_.lesson; }
  std::size_t index() const { return now_.index; }
  const LessonStep& step() const { return lesson().steps.at(index()); }
  void select(std::size_t index);
  /// What keeps the lesson from being played, if anything. It selects the step that needs it.
  std::optional<Text> go_to_first_need();
  bool is_complete() const;

  // Edits. Those of one gesture, such as typing in a field, are undone together.
  void set_heading(const std::string& title, const std::string& summary);
  /// If it now runs differently, the ranges that were proposed are to be proposed again.
  void set_step(LessonStep step);
  /// After the selected one, with its scene and settings.
  void add_step();
  void remove_step();
  void move_step(int by);
  void end_gesture() { in_gesture_ = false; }

  /// Fills in the ranges that are yet to be proposed, in each step that runs like `modelled`. It is
  /// no edit to undo.
  void propose_ranges(const LessonStep& modelled, const RunResult& result);

  bool can_undo() const { return !earlier_.empty(); }
  bool can_redo() const { return !later_.empty(); }
  void undo() { travel(earlier_, later_); }
  void redo() { travel(later_, earlier_); }
  /// Whether the lesson has changed since the last call.
  bool take_change() { return std::exchange(changed_, false); }

 private:
  struct Version {
    Lesson lesson;
    std::size_t index = 0;
  };

  void begin_edit(bool is_gesture);
  void travel(std::deque<Version>& from, std::deque<Version>& to);

  Version now_;
  std::deque<Version> earlier_;
  std::deque<Version> later_;
  std::vector<Expectation> proposed_;  ///< any other range is the author's own
  bool in_gesture_ = false;
  bool changed_ = false;
};

}  // namespace looplab
