// A joint as it was authored. It holds a body to its base: another body, or the world.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/core/vec2.hpp"
#include "engine/scene/input.hpp"

namespace looplab {

enum class JointKind { hinge, weld, spring, rope, slider };
inline constexpr std::array<std::string_view, 5> joint_kind_names{"hinge", "weld", "spring", "rope",
                                                                  "slider"};

/// In radians and newton metres for a hinge; in metres and newtons for a slider.
struct JointMotor {
  float speed = 2;  ///< a second
  float strength = 1000;
  friend bool operator==(JointMotor, JointMotor) = default;
};

struct JointLimits {
  float low = -1;
  float high = 1;
  friend bool operator==(JointLimits, JointLimits) = default;
};

struct JointSpec {
  int id = 0;
  JointKind kind = JointKind::hinge;
  int body = 0;      ///< a BodySpec::id
  int base = 0;      ///< likewise, or 0 for the world
  Vec2 anchor;       ///< in the body's frame
  Vec2 base_anchor;  ///< in the base's
  bool collide = false;

  // For a rigid joint.
  float angle = 0;      ///< of the body less that of the base, at rest
  float direction = 0;  ///< of a slider, in the base's frame
  std::optional<JointMotor> motor;
  std::optional<JointLimits> limits;

  // For a spring or a rope.
  float length = 1;
  float stiffness = 50;  ///< N/m
  float damping = 0;     ///< N s/m
  /// Hooke's law as a plain force before each step, as games often do it. It keeps its energy at
  /// short steps and blows up at long ones, where Box2D's own spring only loses energy.
  bool plain_force = false;

  Binding binding;  ///< of the motor

  bool rigid() const { return kind != JointKind::spring && kind != JointKind::rope; }
  bool can_be_driven() const { return kind == JointKind::hinge || kind == JointKind::slider; }
  friend bool operator==(const JointSpec&, const JointSpec&) = default;
};

/// A joint at rest between two bodies at these poses. The two points are in the world.
inline JointSpec joint_between(JointKind kind, Pose body, Vec2 point, Pose base, Vec2 base_point) {
  JointSpec joint{
      .kind = kind, .anchor = body.to_local(point), .base_anchor = base.to_local(base_point)};
  joint.collide = !joint.rigid();
  if (joint.rigid()) {
    joint.angle = body.angle - base.angle;
  } else {
    joint.length = std::max(length(point - base_point), 0.01F);
  }
  return joint;
}

}  // namespace looplab
