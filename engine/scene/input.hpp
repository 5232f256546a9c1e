// The keys and the parts of a game controller that a scene can bind, and what it binds them to.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>

namespace looplab {

/// As files spell them, with the arrow keys first. Each half of a stick's axis is an input of its
/// own, so that any input is pressed by an amount from nothing to fully.
inline constexpr auto input_names = std::to_array<std::string_view>({
    // clang-format off
    "Left", "Right", "Up", "Down", "Space", "Enter", "Tab", "Left Shift", "Right Shift",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ",", ".", "/",
    "Pad A", "Pad B", "Pad X", "Pad Y", "Pad LB", "Pad RB", "Pad LT", "Pad RT",
    "Pad Left", "Pad Right", "Pad Up", "Pad Down",
    "Stick Left", "Stick Right", "Stick Up", "Stick Down",
    "Stick 2 Left", "Stick 2 Right", "Stick 2 Up", "Stick 2 Down",
    // clang-format on
});

/// A place in `input_names`.
using Input = std::uint8_t;
using InputSet = std::bitset<input_names.size()>;

constexpr std::optional<Input> input_named(std::string_view name) {
  for (std::size_t i = 0; i < input_names.size(); ++i) {
    if (input_names[i] == name) return static_cast<Input>(i);
  }
  return std::nullopt;
}

/// Those before it are on the keyboard.
inline constexpr Input first_controller_input = input_named("Pad A").value();
constexpr bool is_on_controller(Input input) { return input >= first_controller_input; }

/// Calls `visit` with each, in the order of their names.
template <class Visit>
void each_input(const InputSet& inputs, Visit visit) {
  if (inputs.none()) return;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i]) visit(static_cast<Input>(i));
  }
}

/// What a bound motor or thruster does while none of its inputs is pressed.
enum class WhenReleased { coast, brake, reverse };
inline constexpr std::array<std::string_view, 3> when_released_names{"coast", "brake", "reverse"};

/// With no input in it, a motor or a thruster is simply on.
struct Binding {
  InputSet forward;
  InputSet back;
  WhenReleased released = WhenReleased::coast;

  InputSet inputs() const { return forward | back; }
  bool bound() const { return inputs().any(); }
  friend bool operator==(const Binding&, const Binding&) = default;
};

/// → is forward, and ← is back.
inline Binding arrow_keys_binding() {
  return {InputSet().set(input_named("Right").value_or(0)),
          InputSet().set(input_named("Left").value_or(0))};
}

}  // namespace looplab
