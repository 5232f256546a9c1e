#include "engine/physics/box2d3/joints.hpp"

#include <utility>

#include "engine/physics/joint_maths.hpp"

namespace looplab::physics::box2d {
namespace {

/// A hinge's limits must lie within this of its reference angle.
constexpr float widest_limit = 3;

float within_reach(float angle) { return std::clamp(angle, -widest_limit, widest_limit); }

bool has_wide_limits(const JointSpec& spec) {
  return spec.kind == JointKind::hinge && spec.limits &&
         std::max(-spec.limits->low, spec.limits->high) > widest_limit;
}

template <class Definition>
Definition define(Definition joint, const JointSpec& spec, b2BodyId body, b2BodyId base) {
  joint.bodyIdA = base;
  joint.bodyIdB = body;
  joint.localAnchorA = to_box2d(spec.base_anchor);
  joint.localAnchorB = to_box2d(spec.anchor);
  joint.collideConnected = spec.collide;
  if constexpr (requires { joint.referenceAngle; })
    joint.referenceAngle = std::remainder(spec.angle, whole_turn);
  if constexpr (requires { joint.enableMotor; }) {
    joint.enableMotor = spec.can_be_driven() && spec.motor;
    joint.enableLimit = spec.can_be_driven() && spec.limits;
    joint.motorSpeed = spec.motor.value_or(JointMotor{}).speed;
  }
  return joint;
}

b2JointId create_native(b2WorldId world, const JointSpec& spec, b2BodyId body, b2BodyId base) {
  const float strength = spec.motor.value_or(JointMotor{}).strength;
  const auto [low, high] = spec.limits.value_or(JointLimits{});
  if (spec.kind == JointKind::hinge) {
    auto hinge = define(b2DefaultRevoluteJointDef(), spec, body, base);
    hinge.maxMotorTorque = strength;
    hinge.lowerAngle = within_reach(low);
    hinge.upperAngle = within_reach(high);
    return b2CreateRevoluteJoint(world, &hinge);
  }
  if (spec.kind == JointKind::slider) {
    auto slider = define(b2DefaultPrismaticJointDef(), spec, body, base);
    slider.localAxisA = to_box2d(direction(spec.direction));
    slider.maxMotorForce = strength;
    slider.lowerTranslation = low;
    slider.upperTranslation = high;
    return b2CreatePrismaticJoint(world, &slider);
  }
  if (spec.kind == JointKind::weld) {
    const auto weld = define(b2DefaultWeldJointDef(), spec, body, base);
    return b2CreateWeldJoint(world, &weld);
  }
  // A spring of 0 Hz is slack.
  auto line = define(b2DefaultDistanceJointDef(), spec, body, base);
  line.length = line.maxLength = spec.length;
  line.enableSpring = true;
  line.enableLimit = spec.kind == JointKind::rope;
  return b2CreateDistanceJoint(world, &line);
}

/// Box2D 3 takes a frequency and a damping ratio. Both depend on the mass that the spring feels,
/// which changes as the bodies turn.
void tune_spring(b2JointId native, const JointSpec& spec, const Body& body, const Body& base) {
  const JointEnds ends(spec, body, base);
  const Vec2 along = from_box2d(b2Normalize(to_box2d(ends.gap())));
  const auto inverse_mass_at = [along](const Body& end, Vec2 point) {
    const float arm = cross(point - end.centre, along);
    return end.dynamic() ? 1 / end.mass + arm * arm / end.inertia : 0;
  };
  const float inverse_mass =
      inverse_mass_at(body, ends.on_body) + inverse_mass_at(base, ends.on_base);
  const float rad_s = std::sqrt(spec.stiffness * inverse_mass);
  if (!std::isnormal(rad_s)) return;
  b2DistanceJoint_SetSpringHertz(native, rad_s / whole_turn);
  b2DistanceJoint_SetSpringDampingRatio(native, spec.damping * inverse_mass / (2 * rad_s));
}

/// Makes the present angle the reference, so that limits of several turns come within reach.
void follow_hinge(b2JointId native, const JointSpec& spec, const Body& body, const Body& base) {
  const float between = body.pose.angle - base.pose.angle;
  const float turned = between - spec.angle;
  b2Joint_SetReferenceAngle(native, std::remainder(between, whole_turn));
  b2RevoluteJoint_SetLimits(native, within_reach(spec.limits->low - turned),
                            within_reach(spec.limits->high - turned));
}

}  // namespace

void Joints::create(b2WorldId world, const JointSpec& spec, const Solid& body, const Solid& base) {
  const b2JointId native = create_native(world, spec, body.native, base.native);
  constexpr float usual_damping_ratio = 2;
  b2Joint_SetConstraintTuning(native, stiffest_hz, usual_damping_ratio);
  joints_[spec.id] = {spec, &body, &base, native};
}

void Joints::destroy(int id) { b2DestroyJoint(joints_.extract(id).mapped().native); }

// Box2D 3 closes a joint by giving its bodies speed, and they keep what the joint does not forbid.
// So copies of them, with no shapes, are stepped from rest again and again until they stay put.
std::map<std::size_t, Pose> Joints::closed_poses(b2WorldId scratch,
                                                 std::span<const int> ids) const {
  struct Copy {
    b2BodyId native;
    b2Rot rotation;
    double angle;
  };
  std::map<const Solid*, Copy> copies;
  const auto copy_of = [&](const Solid* solid) {
    if (copies.contains(solid)) return copies.at(solid).native;
    b2BodyDef definition = b2DefaultBodyDef();
    const bool dynamic = b2Body_GetType(solid->native) == b2_dynamicBody;
    definition.type = dynamic ? b2_dynamicBody : b2_staticBody;
    definition.position = b2Body_GetPosition(solid->native);
    definition.rotation = b2Body_GetRotation(solid->native);
    definition.gravityScale = 0;
    definition.enableSleep = false;
    const b2BodyId native = b2CreateBody(scratch, &definition);
    if (dynamic) b2Body_SetMassData(native, b2Body_GetMassData(solid->native));
    copies[solid] = {native, definition.rotation, solid->angle};
    return native;
  };
  for (const int id : ids) {
    const Joint& joint = joints_.at(id);
    JointSpec spec = joint.spec;
    spec.motor.reset();
    if (has_wide_limits(spec)) spec.limits.reset();
    const b2BodyId body = copy_of(joint.body);
    create_native(scratch, spec, body, copy_of(joint.base));
  }
  std::erase_if(copies, [](const auto& copy) {
    return b2Body_GetType(copy.second.native) != b2_dynamicBody;
  });

  // Joints that contradict each other may never settle, so the work is limited.
  const std::size_t rounds = 50 + 4000 / (copies.size() + 1);
  float moved = 1;
  for (std::size_t round = 0; round < rounds && moved > 1e-6F; ++round) {
    moved = 0;
    std::vector<b2Vec2> before;
    for (const auto& [solid, copy] : copies) before.push_back(b2Body_GetPosition(copy.native));
    b2World_Step(scratch, 1.0F / 60, 4);
    auto was = before.begin();
    for (auto& [solid, copy] : copies) {
      const b2Rot rotation = b2Body_GetRotation(copy.native);
      const b2Rot turn = b2InvMulRot(std::exchange(copy.rotation, rotation), rotation);
      copy.angle += std::atan2(turn.s, turn.c);
      moved =
          std::max({moved, std::abs(turn.s), b2Distance(*was++, b2Body_GetPosition(copy.native))});
      b2Body_SetLinearVelocity(copy.native, {});
      b2Body_SetAngularVelocity(copy.native, 0);
    }
  }

  std::map<std::size_t, Pose> poses;
  for (const auto& [solid, copy] : copies)
    poses[solid->at] = {from_box2d(b2Body_GetPosition(copy.native)),
                        static_cast<float>(copy.angle)};
  return poses;
}

void Joints::prepare(std::span<const Body> bodies, float seconds) const {
  for (const auto& [id, joint] : joints_) {
    const JointSpec& spec = joint.spec;
    const Body& body = joint.body->in(bodies);
    const Body& base = joint.base->in(bodies);
    if (has_wide_limits(spec)) follow_hinge(joint.native, spec, body, base);
    if (spec.kind != JointKind::spring) continue;
    if (!spec.plain_force) {
      tune_spring(joint.native, spec, body, base);
      continue;
    }
    // As one impulse. A force would act in every sub-step, out of date, and so add energy.
    const JointEnds ends(spec, body, base);
    const b2Vec2 pull = to_box2d(plain_pull(spec, ends, body, base) * seconds);
    b2Body_ApplyLinearImpulse(joint.body->native, b2Neg(pull), to_box2d(ends.on_body), false);
    b2Body_ApplyLinearImpulse(joint.base->native, pull, to_box2d(ends.on_base), false);
  }
}

}  // namespace looplab::physics::box2d
