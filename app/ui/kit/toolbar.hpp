// The bar along the top. The window and then the page each cut their buttons off its two ends.
#pragma once

#include "app/ui/kit/page.hpp"

namespace looplab {

class Toolbar {
 public:
  Toolbar(Ui& ui, const Layout& layout, std::vector<Action>& actions);

  /// The name is also left out of a narrow window.
  void logo(bool with_name);
  void left(const Button& look, Action action);
  void right(const Button& look, Action action);
  /// Pause or resume, step and reset.
  void transport(bool paused, TextView step_help);
  void play_or_pause(bool paused, TextView play_label);
  /// Says so if these settings give modelled or emulated numbers; in a bare layout, over the page.
  void timing_badge(const Settings& settings);

  Rect rest;

 private:
  float width_of(const Button& look) const;

  Ui& ui_;
  const Layout& layout_;
  std::vector<Action>& actions_;
};

}  // namespace looplab
