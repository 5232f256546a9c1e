// The keyboard by made-up events, and controllers by SDL's virtual joystick.
#include <SDL.h>
#include <gmock/gmock.h>

#include "app/platform/player_input.hpp"
#include "engine/scene/bindings.hpp"
#include "tests/support/played_scene.hpp"

namespace looplab::test {
namespace {

class Player : public testing::Test {
 protected:
  Player() { input.capture(bound_inputs(*rally.scene).all); }

  bool send_key(Uint32 type, SDL_Keycode code, Uint16 modifiers = 0, bool typing = false) {
    SDL_Event event{};
    event.key.type = type;
    event.key.repeat = type == SDL_KEYDOWN && !down.insert(code).second ? 1 : 0;
    if (type == SDL_KEYUP) down.erase(code);
    event.key.keysym = {.sym = code, .mod = modifiers};
    return input.take(event, typing);
  }
  std::vector<InputChange> changes() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) input.take(event, false);
    return input.take_changes();
  }
  SDL_Joystick* plug_in() {
    const int device = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick* joystick = SDL_JoystickOpen(device);
    for (const int trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT})
      SDL_JoystickSetVirtualAxis(joystick, trigger, SDL_JOYSTICK_AXIS_MIN);
    changes();
    return joystick;
  }
  static void unplug(SDL_Joystick* joystick) {
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
      if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(joystick))
        SDL_JoystickDetachVirtual(device);
    }
  }

  PlayedScene rally{load_scene("rally")};
  PlayerInput input;
  std::set<SDL_Keycode> down;
};

using Changes = std::vector<InputChange>;

TEST_F(Player, ABoundKeyIsTakenFromTheShortcutsButNotFromAFieldOrCtrl) {
  EXPECT_TRUE(send_key(SDL_KEYDOWN, SDLK_SPACE));
  EXPECT_TRUE(send_key(SDL_KEYDOWN, SDLK_SPACE));  // a repeat
  send_key(SDL_KEYUP, SDLK_SPACE);
  EXPECT_FALSE(send_key(SDL_KEYDOWN, SDLK_m));
  EXPECT_FALSE(send_key(SDL_KEYDOWN, SDLK_LEFT, KMOD_LCTRL));
  EXPECT_FALSE(send_key(SDL_KEYDOWN, SDLK_LEFT, 0, true));
  EXPECT_EQ(changes(), (Changes{key("Space", 100), key("Space", 0)}));
}

TEST_F(Player, EveryKeyThatAFileCanNameCanBePressed) {
  input.capture(InputSet().set());
  each_input(InputSet().set(), [&](Input each) {
    if (is_on_controller(each)) return;
    const std::string name(input_names.at(each));
    send_key(SDL_KEYDOWN, name == "Enter" ? SDLK_RETURN : SDL_GetKeyFromName(name.c_str()));
    EXPECT_EQ(changes(), (Changes{{each, 100}})) << name;
  });
}

TEST_F(Player, LosingTheFocusOrEscReleasesWhatWasHeld) {
  SDL_Joystick* pad = plug_in();
  send_key(SDL_KEYDOWN, SDLK_RIGHT);
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
  EXPECT_EQ(changes(), (Changes{key("Right", 100), key("Pad A", 100)}));
  SDL_Event away{};
  away.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST};
  input.take(away, false);
  EXPECT_EQ(changes(), (Changes{key("Right", 0), key("Pad A", 0)}));

  send_key(SDL_KEYDOWN, SDLK_UP);
  EXPECT_TRUE(send_key(SDL_KEYDOWN, SDLK_ESCAPE));
  EXPECT_TRUE(input.take_escape());
  EXPECT_FALSE(send_key(SDL_KEYDOWN, SDLK_SPACE));
  EXPECT_TRUE(send_key(SDL_KEYDOWN, SDLK_UP));  // its repeat is no shortcut
  EXPECT_EQ(changes(), (Changes{key("Up", 100), key("Up", 0)}));
}

TEST_F(Player, AStickHasADeadZoneAndTwoHalves) {
  SDL_Joystick* pad = plug_in();
  const auto tilt = [&](Sint16 value) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, value);
    return changes();
  };
  EXPECT_EQ(tilt(7000), Changes());
  EXPECT_EQ(tilt(20'480), Changes{key("Stick Right", 50)});
  EXPECT_EQ(tilt(SDL_JOYSTICK_AXIS_MIN), (Changes{key("Stick Left", 100), key("Stick Right", 0)}));
}

TEST_F(Player, AStickOrATriggerThatTremblesAtTheEdgeOfItsDeadZoneIsOnePress) {
  SDL_Joystick* pad = plug_in();
  for (const int axis : {SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_TRIGGERRIGHT}) {
    const auto tilt = [&](double share) {
      // A virtual trigger travels over the whole range of its axis.
      const double value = axis == SDL_CONTROLLER_AXIS_LEFTX ? share : 2 * share - 1;
      SDL_JoystickSetVirtualAxis(pad, axis, static_cast<Sint16>(value * SDL_JOYSTICK_AXIS_MAX));
      rally.simulation.apply(ReadInput{changes()});
      return rally.simulation.controls().counts().presses;
    };
    const std::int64_t before = tilt(0);
    for (int tremble = 0; tremble < 10; ++tremble) {
      tilt(0.30);
      tilt(0.24);
    }
    EXPECT_EQ(tilt(0.15), before + 1);
    EXPECT_EQ(tilt(0.24), before + 1);
    EXPECT_EQ(tilt(0.30), before + 2);
  }
}

TEST_F(Player, ATriggerDrivesTheCarUntilItsControllerIsUnplugged) {
  EXPECT_FALSE(input.has_controller());
  SDL_Joystick* first = plug_in();
  SDL_Joystick* second = plug_in();
  const auto drive_for_a_second = [&] {
    rally.simulation.apply(ReadInput{changes()});
    rally.run(1);
    return rally.joint(1, "torque_n_m");
  };
  SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
  EXPECT_GT(drive_for_a_second(), 5);
  EXPECT_GT(rally.body(1, "velocity_x_m_s"), 3);
  unplug(first);
  EXPECT_EQ(changes(), Changes());
  unplug(second);
  EXPECT_EQ(drive_for_a_second(), 0);
  EXPECT_FALSE(input.has_controller());
}

}  // namespace
}  // namespace looplab::test
