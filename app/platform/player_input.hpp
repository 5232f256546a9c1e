// Turns SDL's keyboard, finger and game controller events into the inputs that a scene can bind. It
// takes them before the window's shortcuts can, and as fast as they come. Main thread only.
#pragma once

#include <SDL_events.h>

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "app/platform/touch.hpp"
#include "engine/core/rect.hpp"
#include "engine/sim/command.hpp"

namespace looplab {

/// None for a key that no scene can bind.
std::optional<Input> input_of_key(SDL_Keycode key);

/// A key that is drawn in the window, for a finger.
struct ScreenKey {
  Input input = 0;
  Rect place;
};

class PlayerInput {
 public:
  PlayerInput() = default;
  PlayerInput(const PlayerInput&) = delete;
  PlayerInput& operator=(const PlayerInput&) = delete;
  ~PlayerInput();

  /// From now on it takes these, and Esc if there are any. Others that are held are released.
  /// Controllers are first looked for when one of theirs is asked for.
  void capture(const InputSet& inputs);
  /// For a key whose press came before it was captured.
  void press_if_down(SDL_Keycode key);
  bool captures(SDL_Keycode key) const;

  /// True if the event was the player's, and must not also be a shortcut. While the user is
  /// `typing` into a field, the keys are the field's.
  bool take(const SDL_Event& event, bool typing);
  /// True for a finger that landed on one of the screen's keys, which it holds until it lifts.
  bool take(const FingerEvent& event);
  void set_screen_keys(const std::vector<ScreenKey>& keys) { screen_keys_ = keys; }

  /// Since the last call, in order.
  std::vector<InputChange> take_changes() { return std::exchange(changes_, {}); }
  bool take_escape() { return std::exchange(escaped_, false); }
  bool has_controller() const { return !controllers_.empty(); }

 private:
  /// A controller's id, the keyboard or the screen.
  using Source = SDL_JoystickID;
  static constexpr Source keyboard = -1;
  static constexpr Source screen = -2;

  bool take_key(const SDL_KeyboardEvent& key, bool typing);
  void take_axis(const SDL_ControllerAxisEvent& axis);
  void plug_in(int device);
  void unplug(Source controller);
  void set(Source source, std::optional<Input> input, std::uint8_t percent);
  /// The most of any source.
  std::uint8_t percent_of(Input input) const;
  template <class Which>
  void release(Which which);

  InputSet captured_;
  std::map<std::pair<Input, Source>, std::uint8_t> held_;
  std::vector<InputChange> changes_;
  std::set<SDL_Keycode> taken_keys_;  ///< until they are released
  std::vector<ScreenKey> screen_keys_;
  std::map<SDL_FingerID, Input> fingers_;
  bool escaped_ = false;
  bool looks_for_controllers_ = false;
  std::map<Source, SDL_GameController*> controllers_;
};

}  // namespace looplab
