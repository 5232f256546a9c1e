#include "engine/physics/box2d2/joints.hpp"

#include "engine/physics/box2d2/values.hpp"
#include "engine/physics/joint_maths.hpp"

namespace looplab::physics {
namespace {

template <class Definition>
Definition define(const JointSpec& spec, b2Body& body, b2Body& base) {
  Definition joint;
  joint.bodyA = &base;
  joint.bodyB = &body;
  joint.localAnchorA = to_box2d(spec.base_anchor);
  joint.localAnchorB = to_box2d(spec.anchor);
  joint.collideConnected = spec.collide;
  if constexpr (requires { joint.referenceAngle; }) joint.referenceAngle = spec.angle;
  if constexpr (requires { joint.enableMotor; }) {
    joint.enableMotor = spec.motor.has_value();
    joint.enableLimit = spec.limits.has_value();
    joint.motorSpeed = spec.motor.value_or(JointMotor{}).speed;
  }
  return joint;
}

b2Joint* create_native(b2World& world, const JointSpec& spec, b2Body& body, b2Body& base) {
  const float strength = spec.motor.value_or(JointMotor{}).strength;
  const auto [low, high] = spec.limits.value_or(JointLimits{});
  if (spec.kind == JointKind::hinge) {
    auto hinge = define<b2RevoluteJointDef>(spec, body, base);
    hinge.maxMotorTorque = strength;
    hinge.lowerAngle = low;
    hinge.upperAngle = high;
    return world.CreateJoint(&hinge);
  }
  if (spec.kind == JointKind::slider) {
    auto slider = define<b2PrismaticJointDef>(spec, body, base);
    slider.localAxisA = to_box2d(direction(spec.direction));
    slider.maxMotorForce = strength;
    slider.lowerTranslation = low;
    slider.upperTranslation = high;
    return world.CreateJoint(&slider);
  }
  if (spec.kind == JointKind::weld) {
    const auto weld = define<b2WeldJointDef>(spec, body, base);
    return world.CreateJoint(&weld);
  }
  // With neither stiffness nor a limit it is slack, and only says whether the two collide.
  auto line = define<b2DistanceJointDef>(spec, body, base);
  line.length = spec.length;
  line.maxLength = spec.kind == JointKind::rope ? spec.length : 1e6F;
  if (spec.kind == JointKind::spring && !spec.plain_force) {
    line.stiffness = spec.stiffness;
    line.damping = spec.damping;
  }
  return world.CreateJoint(&line);
}

/// Box2D keeps the ends of a distance joint 5 mm apart, so a body that should swing through its
/// anchor stops dead there. Its setter clamps that limit, which only a derived class can reach.
struct DistanceJointAccess : b2DistanceJoint {
  static void remove_shortest_length(b2DistanceJoint& joint) {
    joint.*& DistanceJointAccess::m_minLength = -1e6F;
  }
};

}  // namespace

void Box2dJoints::create(const JointSpec& spec, b2Body& body, b2Body& base) {
  b2Joint* native = natives_[spec.id] = create_native(world_, spec, body, base);
  if (auto* line = dynamic_cast<b2DistanceJoint*>(native);
      line != nullptr && rules_ != Rules::first)
    DistanceJointAccess::remove_shortest_length(*line);
  if (spec.kind == JointKind::spring && spec.plain_force)
    plain_springs_[spec.id] = {spec, &body, &base};
}

void Box2dJoints::destroy(int id) {
  world_.DestroyJoint(natives_.extract(id).mapped());
  plain_springs_.erase(id);
}

void Box2dJoints::apply_plain_forces() const {
  for (const auto& [id, spring] : plain_springs_) {
    Body body;
    Body base;
    copy_motion(*spring.body, body);
    copy_motion(*spring.base, base);
    const JointEnds ends(spring.spec, body, base);
    const b2Vec2 pull = to_box2d(plain_pull(spring.spec, ends, body, base));
    spring.body->ApplyForce(-pull, to_box2d(ends.on_body), false);
    spring.base->ApplyForce(pull, to_box2d(ends.on_base), false);
  }
}

}  // namespace looplab::physics
