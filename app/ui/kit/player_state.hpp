// What the panels know of the player's keys and controller, and what they ask of them.
// The main window acts on it after each frame's panels.
#pragma once

#include <optional>
#include <string>

#include "engine/scene/input.hpp"

namespace looplab {

struct PlayerState {
  /// While it is, the scene's keys go to the world and not to the shortcuts.
  bool playing = false;
  bool has_controller = false;
  /// What the scene on the page binds. Set it in every frame in which it can be played.
  InputSet offered;

  /// The name of the field that waits for the next key or button, if any does.
  std::string listener;
  bool listener_shown = false;  ///< in this frame
  std::optional<Input> heard;   ///< for that field
};

}  // namespace looplab
