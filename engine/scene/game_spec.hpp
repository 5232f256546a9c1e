// What makes a scene a game, as it was authored: thrusters, sensors, layers and the camera.
#pragma once

#include "engine/core/vec2.hpp"
#include "engine/scene/input.hpp"

#include <string>

namespace looplab {

/// A push acts for as long as it is held. A kick acts once for each press, and a jump likewise, but
/// only while the body, or one that is rigidly joined to it, stands on something.
enum class ThrusterKind { push, kick, jump };
inline constexpr std::array<std::string_view, 3> thruster_kind_names{"push", "kick", "jump"};

struct ThrusterSpec {
  static constexpr std::size_t most_on_a_body = 8;

  ThrusterKind kind = ThrusterKind::push;
  Vec2 anchor;          ///< in the body's frame
  float direction = 0;  ///< likewise, or in the world if it does not turn with the body
  bool turns_with_body = true;
  float strength = 20;  ///< N, of a push
  /// In m/s along its direction. A push goes no faster, a kick adds it, and a jump leaves the
  /// ground with it.
  float speed = 10;
  Binding binding;

  /// The unit vector in the world, for a body at that angle.
  Vec2 heading(float body_angle) const {
    return looplab::direction(direction + (turns_with_body ? body_angle : 0));
  }
  friend bool operator==(const ThrusterSpec&, const ThrusterSpec&) = default;
};

/// A body with one collides with no other, and notices each dynamic body that enters it.
struct SensorSpec {
  static constexpr std::size_t most_in_a_scene = 200;

  std::string name;      ///< if not empty, the entries of all sensors of this name are shown
  int points = 0;        ///< added to the score for each entry
  bool returns = false;  ///< puts the body back at its start
  bool once = false;     ///< the sensor vanishes at the first entry
  friend bool operator==(const SensorSpec&, const SensorSpec&) = default;
};

/// Two bodies collide if they share a layer. Bit 0 is layer 1. The walls and the foam stop all.
using Layers = std::bitset<8>;
inline constexpr Layers first_layer{1};

struct CameraSpec {
  int follow = 0;     ///< a BodySpec::id
  float height = 12;  ///< of the view, in metres
  friend bool operator==(CameraSpec, CameraSpec) = default;
};

}  // namespace looplab
