// The column of settings: the basic ones first, and the rest under tabs behind a fold.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "app/tools/preferences.hpp"
#include "app/ui/kit/page.hpp"
#include "app/ui/world/view.hpp"

namespace looplab {

class ControlsPanel {
 public:
  ControlsPanel(const Editor& editor, Preferences& preferences);

  /// The name of the built-in scene that the user has just chosen, once.
  std::optional<std::string> take_chosen_scene() { return std::exchange(chosen_scene_, {}); }

  void show(Ui& ui, Rect rect, const View& view, Settings& wanted, std::vector<Action>& actions);

 private:
  void scene_choice(Ui& ui, Stack& stack);

  std::vector<std::string> scene_names_;
  std::optional<std::string> chosen_scene_;
  const Editor& editor_;
  Preferences& preferences_;
  std::size_t& tab_;
  bool had_foam_ = false;
};

}  // namespace looplab
