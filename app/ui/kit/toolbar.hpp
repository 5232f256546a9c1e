// The bars along the top and the bottom of the window. The window and then the page each cut their
// buttons off the two ends of the top one.
#pragma once

#include "app/ui/kit/layout.hpp"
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

/// The first line of `about`, on the left, gives way to a recent notice; `state` is on the right.
/// A bare layout and a phone's have no status bar.
void status_bar(Ui& ui, const Layout& layout, TextView about, TextView state);

/// In its place, a recent notice shows for a short while low in the column.
void notice_banner(Ui& ui, const Layout& layout);

/// Over the page: what the window is waiting for.
void waiting_banner(Ui& ui, const Layout& layout, TextView text);

}  // namespace looplab
