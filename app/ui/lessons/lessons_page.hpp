// The list of lessons, and the one that is open. A lesson borrows the live world, and leaves
// the scene that is being edited alone.
#pragma once

#include <deque>
#include <optional>

#include "app/ui/kit/toolbar.hpp"
#include "app/ui/live/live_panels.hpp"
#include "engine/lesson/lesson_player.hpp"

namespace looplab {

class LessonsPage final : public Page {
 public:
  LessonsPage(LiveWorld& world, LivePanels& panels, Meter& meter, const Editor& editor);

  /// It joins the list, unless it is a built-in one.
  void open(const Lesson& lesson);
  /// Gives the world back to the edited scene. Coming back starts the same step again.
  void leave(Ui& ui);

  Pace pace() const override { return lesson_is_open() ? world_.pace() : Pace::smooth; }
  bool still() const override { return !lesson_is_open() || world_.still(); }
  void show(Ui& ui, const Layout& layout, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  bool lesson_is_open() const { return player_.lesson() != nullptr; }
  Origin origin_of(const Lesson& lesson) const;
  void show_list(Ui& ui, Rect rect);
  void show_column(Ui& ui, Rect rect, Settings& wanted);
  /// Cuts the room that it needs off `stage`. False if that leaves none for the world.
  bool show_code(Ui& ui, Rect& stage, Toolbar& toolbar, const Settings& settings);
  void take_keys(Ui& ui, std::vector<Action>& actions);

  LiveWorld& world_;
  LivePanels& panels_;
  const Editor& editor_;
  std::deque<Lesson> lessons_;  ///< the built-in ones first
  std::size_t built_in_count_ = 0;
  LessonPlayer player_;
  CodePanel code_;
  std::optional<bool> code_wanted_;  ///< until the user chooses, it shows if there is room
  std::size_t chosen_ = 0;
  std::optional<Settings> settings_before_;  ///< while a lesson has the world
  bool measuring_ = false;
  bool world_shown_ = false;  ///< in this frame
};

}  // namespace looplab
