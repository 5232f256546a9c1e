// One of the window's main tabs.
#pragma once

#include <vector>

#include "app/render/scene_renderer.hpp"
#include "app/tools/actions.hpp"
#include "app/ui/kit/layout.hpp"
#include "app/ui/kit/widgets.hpp"

namespace looplab {

/// How the window runs while a page is showing.
enum class Pace {
  live,     ///< the sandbox's loop drives it
  smooth,   ///< the sandbox is suspended
  sparing,  ///< likewise, and something is being timed: draw rarely, and stay on this page
};

class Page {
 public:
  virtual ~Page() = default;

  /// The user has turned to this page.
  virtual void enter() {}
  /// And away from it.
  virtual void turn_away() {}

  virtual Pace pace() const = 0;
  /// Whether nothing on it will change until the user acts.
  virtual bool still() const = 0;

  /// Whether it has a form for a projector, and so takes a bare layout in presentation mode.
  virtual bool presents() const { return false; }
  /// Where the numbers in its plots come from, for a saved one.
  virtual Text source_of_plots() const { return {}; }

  /// True if that key means something else on this page, which has now been done.
  virtual bool take_shortcut(Action /*action*/) { return false; }

  /// If so, an arrow key that the scene binds does not start the play.
  virtual bool uses_arrow_keys() const { return false; }

  // For a page that sets PlayerState::offered.
  /// Lets its world run.
  virtual void start_playing() {}
  virtual bool paused() const { return false; }
  virtual void press(InputChange /*change*/) {}

  /// Builds the panels, adds its buttons' `actions` to those of the keys, and acts on them.
  virtual void show(Ui& ui, const Layout& layout, std::vector<Action>& actions) = 0;

  /// Later in the same frame, when the newest picture is known.
  virtual void draw(Ui& /*ui*/, SceneRenderer& /*renderer*/) {}
};

/// A button that asks for `action`, and names its key.
inline void action_button(Ui& ui, Rect rect, Button look, Action action,
                          std::vector<Action>& actions) {
  look.key = shortcut_for(action).key_name;
  if (button(ui, rect, look)) actions.push_back(action);
}

}  // namespace looplab
