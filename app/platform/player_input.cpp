#include "app/platform/player_input.hpp"

#include <SDL.h>

#include <algorithm>

#include "engine/core/log.hpp"

namespace looplab {
namespace {

std::optional<Input> input_of_button(int button) {
  constexpr std::array<std::pair<int, std::string_view>, 10> buttons{{
      {SDL_CONTROLLER_BUTTON_A, "Pad A"},
      {SDL_CONTROLLER_BUTTON_B, "Pad B"},
      {SDL_CONTROLLER_BUTTON_X, "Pad X"},
      {SDL_CONTROLLER_BUTTON_Y, "Pad Y"},
      {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "Pad LB"},
      {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "Pad RB"},
      {SDL_CONTROLLER_BUTTON_DPAD_LEFT, "Pad Left"},
      {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "Pad Right"},
      {SDL_CONTROLLER_BUTTON_DPAD_UP, "Pad Up"},
      {SDL_CONTROLLER_BUTTON_DPAD_DOWN, "Pad Down"},
  }};
  for (const auto& [code, name] : buttons) {
    if (code == button) return input_named(name);
  }
  return std::nullopt;
}

/// The negative half and the positive one, in the order of SDL_GameControllerAxis.
constexpr std::array<std::array<std::string_view, 2>, 6> axis_halves{{
    {"Stick Left", "Stick Right"},
    {"Stick Up", "Stick Down"},
    {"Stick 2 Left", "Stick 2 Right"},
    {"Stick 2 Up", "Stick 2 Down"},
    {"", "Pad LT"},
    {"", "Pad RT"},
}};

/// A stick never rests at exactly 0, nor holds still under a thumb. So the first quarter of its
/// travel is nothing, and the rest goes in steps of 5%. Once held, it is let go only well inside
/// that quarter, or each tremble across the edge would be a new press.
std::uint8_t percent_of_travel(int travel, bool held) {
  constexpr double dead_zone = 0.25;
  constexpr double let_go = 0.2;
  const double tilt = travel / double{SDL_JOYSTICK_AXIS_MAX};
  const double least = held && tilt > let_go ? 0.05 : 0.0;
  const double share = std::clamp((tilt - dead_zone) / (1 - dead_zone), least, 1.0);
  return static_cast<std::uint8_t>(5 * std::lround(20 * share));
}

}  // namespace

std::optional<Input> input_of_key(SDL_Keycode key) {
  if (key == SDLK_RETURN || key == SDLK_KP_ENTER) return input_named("Enter");
  return input_named(SDL_GetKeyName(key));
}

PlayerInput::~PlayerInput() {
  if (looks_for_controllers_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);  // it closes them all
}

template <class Which>
void PlayerInput::release(Which which) {
  for (auto next = held_.begin(); next != held_.end();) {
    const auto [input, source] = (next++)->first;
    if (which(input, source)) set(source, input, 0);
  }
}

void PlayerInput::capture(const InputSet& inputs) {
  if (inputs == captured_) return;
  release([&](Input input, Source) { return !inputs[input]; });
  captured_ = inputs;
  bool on_controller = false;
  each_input(inputs,
             [&](Input input) { on_controller = on_controller || is_on_controller(input); });
  if (!on_controller || looks_for_controllers_) return;
  looks_for_controllers_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
  if (!looks_for_controllers_)
    log(LogLevel::warn, std::string("game controllers cannot be used: ") + SDL_GetError());
  for (int device = 0; looks_for_controllers_ && device < SDL_NumJoysticks(); ++device)
    plug_in(device);
}

void PlayerInput::press_if_down(SDL_Keycode key) {
  if (SDL_GetKeyboardState(nullptr)[SDL_GetScancodeFromKey(key)] != 0)
    set(keyboard, input_of_key(key), 100);
}

bool PlayerInput::captures(SDL_Keycode key) const {
  const std::optional<Input> input = captured_.any() ? input_of_key(key) : std::nullopt;
  return input && captured_[*input];
}

bool PlayerInput::take(const SDL_Event& event, bool typing) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      return take_key(event.key, typing);
    case SDL_WINDOWEVENT:
      // The releases would go to another window.
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        release([](Input, Source) { return true; });
      return false;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      set(event.cbutton.which, input_of_button(event.cbutton.button),
          event.cbutton.state == SDL_PRESSED ? 100 : 0);
      return true;
    case SDL_CONTROLLERAXISMOTION:
      take_axis(event.caxis);
      return true;
    case SDL_CONTROLLERDEVICEADDED:
      plug_in(event.cdevice.which);
      return true;
    case SDL_CONTROLLERDEVICEREMOVED:
      unplug(event.cdevice.which);
      return true;
    default:  // SDL reports each of a controller's events as a joystick's too
      return event.type >= SDL_JOYAXISMOTION && event.type < SDL_FINGERDOWN;
  }
}

bool PlayerInput::take(const FingerEvent& event) {
  for (const auto& [input, place] : screen_keys_) {
    if (event.type != SDL_FINGERDOWN || !place.contains(event.place)) continue;
    fingers_[event.finger] = input;
    set(screen, input, 100);
  }
  const auto held = fingers_.find(event.finger);
  if (held == fingers_.end()) return false;
  if (event.type == SDL_FINGERUP) {
    set(screen, held->second, 0);
    fingers_.erase(held);
  }
  return true;
}

bool PlayerInput::take_key(const SDL_KeyboardEvent& key, bool typing) {
  // A key that is still down when the play ends must not go on as a shortcut.
  if (key.repeat == 0) taken_keys_.erase(key.keysym.sym);
  if (captured_.none()) return taken_keys_.contains(key.keysym.sym);
  if (key.type == SDL_KEYUP) {
    set(keyboard, input_of_key(key.keysym.sym), 0);
    return false;  // the window may have seen it go down
  }
  if (typing || (key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0) return false;
  if (key.keysym.sym == SDLK_ESCAPE) {
    escaped_ = true;
    capture({});  // at once, since the keys that follow are shortcuts again
    return true;
  }
  set(keyboard, input_of_key(key.keysym.sym), 100);
  if (captures(key.keysym.sym)) taken_keys_.insert(key.keysym.sym);
  return taken_keys_.contains(key.keysym.sym);
}

void PlayerInput::take_axis(const SDL_ControllerAxisEvent& axis) {
  if (axis.axis >= axis_halves.size()) return;
  const auto& [negative, positive] = axis_halves.at(axis.axis);
  const auto tilt = [&](std::optional<Input> half, int travel) {
    if (half) set(axis.which, half, percent_of_travel(travel, held_.contains({*half, axis.which})));
  };
  tilt(input_named(negative), -axis.value);
  tilt(input_named(positive), axis.value);
}

void PlayerInput::plug_in(int device) {
  const Source id = SDL_JoystickGetDeviceInstanceID(device);
  if (controllers_.contains(id)) return;
  if (SDL_GameController* opened = SDL_GameControllerOpen(device)) controllers_[id] = opened;
}

void PlayerInput::unplug(Source controller) {
  release([controller](Input, Source source) { return source == controller; });
  if (const auto gone = controllers_.extract(controller)) SDL_GameControllerClose(gone.mapped());
}

void PlayerInput::set(Source source, std::optional<Input> input, std::uint8_t percent) {
  if (!input || !captured_[*input]) return;
  const std::uint8_t before = percent_of(*input);
  if (percent > 0) {
    held_[{*input, source}] = percent;
  } else {
    held_.erase({*input, source});
  }
  if (const std::uint8_t now = percent_of(*input); now != before) changes_.push_back({*input, now});
}

std::uint8_t PlayerInput::percent_of(Input input) const {
  std::uint8_t most = 0;
  for (const auto& [key, percent] : held_) {
    if (key.first == input) most = std::max(most, percent);
  }
  return most;
}

}  // namespace looplab
