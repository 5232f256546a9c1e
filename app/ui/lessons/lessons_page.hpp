// The list of lessons, and the one that is open. A lesson borrows the sandbox's world, and leaves
// the scene that is being edited alone.
#pragma once

#include <deque>
#include <optional>

#include "app/ui/sandbox/sandbox_page.hpp"
#include "engine/lesson/lesson_player.hpp"

namespace looplab {

class LessonsPage final : public Page {
 public:
  LessonsPage(SandboxPage& sandbox, Runner& runner, const Editor& editor);

  /// It joins the list, unless it is a built-in one.
  void open(const Lesson& lesson);
  bool in_lesson() const { return player_.lesson() != nullptr; }
  /// Gives the world back to the sandbox. Coming back starts the same step again.
  void leave(Ui& ui);

  Pace pace() const override { return in_lesson() ? sandbox_.pace() : Pace::smooth; }
  bool still() const override { return !in_lesson() || sandbox_.still(); }
  void show(Ui& ui, const Layout& layout, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  void show_list(Ui& ui, Rect rect);
  void show_column(Ui& ui, Rect rect, Settings& wanted);
  void take_keys(Ui& ui, std::vector<Action>& actions);

  SandboxPage& sandbox_;
  Runner& runner_;
  const Editor& editor_;
  std::deque<Lesson> lessons_;
  LessonPlayer player_;
  std::size_t chosen_ = 0;
  std::optional<Settings> sandbox_settings_;  ///< while a lesson has the world
  bool measuring_ = false;
  bool world_shown_ = false;  ///< in this frame
};

}  // namespace looplab
