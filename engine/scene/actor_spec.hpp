// An actor as it was authored: a body with a tick function, and components with theirs.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "engine/core/vec2.hpp"
#include "engine/tick/tick_spec.hpp"

namespace looplab {

/// Moves a kinematic body to and fro between its start and `to`.
struct PatrolSpec {
  Vec2 to;
  float speed = 0;
  friend bool operator==(PatrolSpec, PatrolSpec) = default;
};

/// Turns a kinematic body.
struct MotorSpec {
  float spin = 0;
  friend bool operator==(MotorSpec, MotorSpec) = default;
};

/// Puts the body where another is, keeping the distance that they start at.
struct FollowSpec {
  std::size_t leader = 0;  ///< in Scene::bodies
  friend bool operator==(FollowSpec, FollowSpec) = default;
};

/// Makes a ball each time that it ticks, and takes back the oldest beyond `most`.
struct EmitterSpec {
  Vec2 velocity;
  float radius = 0.25F;
  int most = 20;
  Vec2 offset;  ///< from the body to where the balls start
  friend bool operator==(const EmitterSpec&, const EmitterSpec&) = default;
};

/// Turns its actor's own tick off, or on again.
struct SwitchSpec {
  friend bool operator==(SwitchSpec, SwitchSpec) = default;
};

using BehaviourSpec =
    std::variant<std::monostate, PatrolSpec, MotorSpec, FollowSpec, EmitterSpec, SwitchSpec>;

/// An actor or one of its components.
struct TickerSpec {
  std::string name;  ///< "Actor" or "Actor / Component"
  BehaviourSpec behaviour;
  TickState state;
  bool can_ever_tick = true;
  friend bool operator==(const TickerSpec&, const TickerSpec&) = default;
};

struct ActorSpec {
  std::size_t body = 0;  ///< in Scene::bodies
  TickerSpec own;
  std::vector<TickerSpec> components;
  friend bool operator==(const ActorSpec&, const ActorSpec&) = default;
};

/// Calls `visit` with the actor's own ticker, and then with each component.
template <class Actor, class Visit>
void each_ticker(Actor& actor, Visit visit) {
  visit(actor.own);
  for (auto& component : actor.components) visit(component);
}

inline constexpr double longest_tick_interval_s = 3600;

}  // namespace looplab
