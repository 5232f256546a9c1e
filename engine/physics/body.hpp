// What a world says about its bodies and their contacts, whichever engine moves them.
#pragma once

#include "engine/core/body_id.hpp"
#include "engine/core/vec2.hpp"
#include "engine/scene/joint_spec.hpp"

namespace looplab {

struct Body {
  BodyId id;
  Pose previous;  ///< before the last step; equal to `pose` for a body that was just put there
  Pose pose;      ///< its angle counts whole turns
  Vec2 centre;    ///< of mass
  Vec2 velocity;
  float spin = 0;
  float mass = 0;  ///< 0 unless the body is dynamic
  float inertia = 0;
  bool asleep = false;  ///< only a dynamic body ever is
  /// Changes each time that it is put somewhere, so that a reader can tell that from a fast move.
  std::uint16_t teleports = 0;

  bool dynamic() const { return mass > 0; }
  float kinetic_energy() const {
    return (mass * dot(velocity, velocity) + inertia * spin * spin) / 2;
  }
  /// Of a point of it, given in the world.
  Vec2 velocity_at(Vec2 point) const {
    return velocity + Vec2{-spin * (point.y - centre.y), spin * (point.x - centre.x)};
  }
};

/// Two bodies that began to touch. Walls are not bodies.
struct Contact {
  BodyId a;
  BodyId b;
};

/// A joint after a step. Its angle and spin are those of its body against its base.
struct JointState {
  float force = 0;   ///< N: the size of all that it exerts, with its motor and limits
  float torque = 0;  ///< N·m, likewise
  float angle = 0;   ///< from rest
  float spin = 0;
  float length = 0;  ///< between its two ends; for a slider, signed along its line
  float error = 0;   ///< see World::largest_joint_error
};

struct ContactPoint {
  Vec2 point;
  Vec2 normal;
};

/// A point at which a body touches something.
struct Touch {
  BodyId other;  ///< no id for the walls and the ground
  Vec2 point;
  Vec2 normal;  ///< from the other towards the body
};

/// An engine with sub-steps keeps the impulses of only the last. `sub_steps` is what the contacts
/// and joints gave in the others beyond that, as found from the body's change of momentum.
enum class ForceKind { weight, contact, joint, thruster, pointer, sub_steps };

/// What acted on a body during a step, in the world's frame.
struct Force {
  ForceKind kind = ForceKind::weight;
  Vec2 point;
  Vec2 newtons;
  int joint = 0;  ///< the id of the one that gave it
};

/// A joint, as one of its bodies sees it.
struct Tie {
  JointKind kind = JointKind::hinge;
  bool rigid = false;
  BodyId other;  ///< no id for the world
  Vec2 far_end;  ///< where it holds the other, in the world
  int joint = 0;
};

}  // namespace looplab
