// Decides where the keys and the controller go: to the shortcuts, to the world on the page, or to
// a field that is binding one of them. Main thread only.
#pragma once

#include "app/platform/player_input.hpp"
#include "app/ui/kit/page.hpp"

namespace looplab {

class PlayMode {
 public:
  PlayMode(PlayerInput& input, PlayerState& state) : input_(input), state_(state) {}

  /// Before the panels: passes on what the player has done since the last frame.
  void begin_frame();
  void toggle() { toggled_ = !toggled_; }
  /// Whoever presses a game's arrow key wants to play, not to add load. True if this starts the
  /// play.
  bool start_with(const KeyPress& press);
  void stop() { state_.playing = false; }
  /// After the panels. Turning to another page ends the play, and so does a pause or a dialog.
  void end_frame(Ui& ui, Page& page, bool dialog_is_open);

 private:
  void deliver();

  PlayerInput& input_;
  PlayerState& state_;
  Page* played_ = nullptr;  ///< the page that has been given presses, and is owed their releases
  bool toggled_ = false;
  InputSet offered_;  ///< in the last frame
  std::optional<SDL_Keycode> starting_key_;
};

}  // namespace looplab
