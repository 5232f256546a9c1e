// The theme, the language and presentation mode, and the View menu that chooses them.
#pragma once

#include <vector>

#include "app/tools/actions.hpp"
#include "app/tools/preferences.hpp"
#include "app/ui/kit/widgets.hpp"
#include "app/ui/shell/window_options.hpp"

namespace looplab {

class Appearance {
 public:
  /// The options go on top of the preferences, without changing them.
  Appearance(Window& window, Gui& gui, Preferences& preferences, const WindowOptions& options);

  bool presenting() const { return presenting_; }
  /// Before a frame is begun.
  void apply(Ui& ui);
  /// Cuts its button off the right of `toolbar`.
  void show_menu(Ui& ui, Rect& toolbar, std::vector<Action>& actions);
  /// Each by its own name, if a font has that.
  std::vector<MenuItem> languages();
  void choose_language(std::size_t index);
  /// Ignores an action that is not its own.
  void perform(Action action);

 private:
  Window& window_;
  Gui& gui_;
  Preferences& preferences_;
  std::vector<std::string> language_names_;
  std::string language_;
  Theme theme_;
  bool presenting_;
  bool full_screen_ = false;
};

}  // namespace looplab
