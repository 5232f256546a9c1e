// What follows from a joint and the state of its two bodies, whichever engine moves them.
// Private to engine/physics.
#pragma once

#include <limits>

#include "engine/physics/body.hpp"
#include "engine/scene/joint_spec.hpp"

namespace looplab::physics {

/// The base of a joint to the world.
inline constexpr Body the_world{};

/// The two ends of a joint, in the world.
struct JointEnds {
  JointEnds(const JointSpec& spec, const Body& body, const Body& base)
      : on_body(body.pose.to_world(spec.anchor)), on_base(base.pose.to_world(spec.base_anchor)) {}

  Vec2 gap() const { return on_body - on_base; }

  Vec2 on_body;
  Vec2 on_base;
};

inline double spring_joules(const JointSpec& spring, const Body& body, const Body& base) {
  const double stretch = length(JointEnds(spring, body, base).gap()) - spring.length;
  return spring.stiffness * stretch * stretch / 2;
}

/// Hooke's law with damping: the force on the base. The body gets the opposite one.
inline Vec2 plain_pull(const JointSpec& spring, const JointEnds& ends, const Body& body,
                       const Body& base) {
  float apart = length(ends.gap());
  Vec2 along = ends.gap();
  if (apart < std::numeric_limits<float>::epsilon()) {
    apart = 0;
  } else {
    along = along * (1 / apart);
  }
  const float parting = dot(along, body.velocity_at(ends.on_body) - base.velocity_at(ends.on_base));
  return along * (spring.stiffness * (apart - spring.length) + spring.damping * parting);
}

/// How far the body's anchor is from the nearest place that the joint allows, in metres.
inline float joint_error_m(const JointSpec& joint, const Body& body, const Body& base) {
  if (joint.kind == JointKind::spring) return 0;
  const Vec2 gap = JointEnds(joint, body, base).gap();
  if (joint.kind == JointKind::rope) return std::max(length(gap) - joint.length, 0.0F);
  if (joint.kind != JointKind::slider) return length(gap);

  const Vec2 axis = direction(base.pose.angle + joint.direction);
  const float along = dot(axis, gap);
  const float allowed =
      joint.limits ? std::clamp(along, joint.limits->low, joint.limits->high) : along;
  return length({along - allowed, cross(axis, gap)});
}

/// How far the body is turned from the nearest angle that the joint allows, in radians.
inline float joint_angle_error(const JointSpec& joint, const Body& body, const Body& base) {
  if (!joint.rigid()) return 0;
  const float turned = body.pose.angle - base.pose.angle - joint.angle;
  if (joint.kind != JointKind::hinge) return std::abs(turned);
  if (!joint.limits) return 0;
  return std::abs(turned - std::clamp(turned, joint.limits->low, joint.limits->high));
}

}  // namespace looplab::physics
