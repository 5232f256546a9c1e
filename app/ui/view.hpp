// What panels read, and what they ask for. No panel touches the runner.
#pragma once

#include <vector>

#include "app/tools/actions.hpp"
#include "app/ui/history.hpp"
#include "app/ui/widgets.hpp"
#include "engine/loop/picture.hpp"

namespace looplab {

struct View {
  const Scene& scene;
  const Picture& picture;
  const History& history;
  const Statistics& statistics;  ///< since a setting last changed
  Settings settings;
  bool paused;
};

struct Requests {
  Settings settings;  ///< starts each frame as the view's
  std::vector<Action> actions;
  std::vector<Command> commands;
};

/// A button that asks for `action`, and names its key.
inline void action_button(Ui& ui, Rect rect, Button look, Action action, Requests& requests) {
  look.key = shortcut_for(action).key_name;
  if (button(ui, rect, look)) requests.actions.push_back(action);
}

}  // namespace looplab
