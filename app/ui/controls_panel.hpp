// The column of settings: the basic ones first, and the rest under tabs.
#pragma once

#include <utility>

#include "app/ui/page.hpp"
#include "app/ui/view.hpp"

namespace looplab {

class ControlsPanel {
 public:
  /// It offers `first` and the built-in scenes.
  explicit ControlsPanel(const std::shared_ptr<const Scene>& first);

  /// The scene that the user has just chosen, once.
  std::shared_ptr<const Scene> take_chosen_scene() { return std::exchange(chosen_scene_, nullptr); }

  void show(Ui& ui, Rect rect, const View& view, Settings& wanted, std::vector<Action>& actions);

 private:
  void scene_choice(Ui& ui, Stack& stack, const View& view);

  std::vector<std::shared_ptr<const Scene>> scenes_;
  std::vector<std::string_view> scene_names_;
  std::shared_ptr<const Scene> chosen_scene_;
  std::size_t tab_ = 0;
};

}  // namespace looplab
