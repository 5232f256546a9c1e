#include "engine/physics/chipmunk/joints.hpp"

#include <functional>
#include <limits>
#include <set>
#include <span>

#include "engine/physics/chipmunk/solid.hpp"

namespace looplab::physics::chipmunk {
namespace {

/// A body, and the velocity that it gets back at the end.
struct End {
  cpBody* body;
  cpVect velocity;
  cpFloat spin;
};

std::vector<End> ends_of(std::span<const OwnedConstraint> constraints) {
  std::vector<End> ends;
  std::set<cpBody*> listed;
  for (const OwnedConstraint& constraint : constraints) {
    for (cpBody* body : {constraint->a, constraint->b}) {
      if (listed.insert(body).second) ends.push_back({body, body->v, body->w});
    }
  }
  return ends;
}

/// Gives the bodies the velocities that would close every gap in one second.
void solve_from_rest(std::span<const OwnedConstraint> constraints, std::span<const End> ends) {
  constexpr int iterations = 20;
  for (const End& end : ends) {
    end.body->v = cpvzero;
    end.body->w = 0;
  }
  for (const OwnedConstraint& constraint : constraints) {
    constraint->errorBias = 0;  // the share of a gap that is left after a second
    constraint->klass->preStep(constraint.get(), 1);
  }
  for (int i = 0; i < iterations; ++i) {
    for (const OwnedConstraint& constraint : constraints)
      constraint->klass->applyImpulse(constraint.get(), 1);
  }
}

/// False if they have nowhere left to go.
bool move_by_velocities(std::span<const End> ends) {
  constexpr cpFloat settled = 1e-8;       // in metres or radians
  constexpr cpFloat largest_turn = 0.25;  // the solver takes each arc for a straight line
  cpFloat motion = 0;
  cpFloat turn = largest_turn;
  for (const End& end : ends) {
    motion += cpvlength(end.body->v) + std::abs(end.body->w);
    turn = std::max(turn, std::abs(end.body->w));
  }
  if (!std::isfinite(motion) || motion < settled) return false;
  const cpFloat share = largest_turn / turn;
  for (const End& end : ends) {
    if (!Solid::of(end.body).dynamic()) continue;
    end.body->p = cpvadd(end.body->p, cpvmult(end.body->v, share));
    cpBodySetAngle(end.body, end.body->a + end.body->w * share);
  }
  return true;
}

/// Moves bodies to where their joints allow them to be, and leaves their velocities alone.
///
/// Chipmunk closes a joint by giving its bodies speed, which they keep once a limit or a rope lets
/// go. That is harmless for the error of one step, but throws a body that starts far out of place.
/// `make_constraints` gives the same constraints at each call, new and in no space. Contacts are
/// not considered. Returns the dynamic solids among their ends.
std::vector<Solid*> close_gaps(
    const std::function<std::vector<OwnedConstraint>()>& make_constraints) {
  const std::vector<End> ends = ends_of(make_constraints());
  // Joints that contradict each other may never settle, so the work is limited.
  const std::size_t rounds = 50 + 40'000 / (ends.size() + 1);
  for (std::size_t round = 0; round < rounds; ++round) {
    solve_from_rest(make_constraints(), ends);  // a used one remembers its impulse
    if (!move_by_velocities(ends)) break;
  }

  std::vector<Solid*> moved;
  for (const End& end : ends) {
    end.body->v = end.velocity;
    end.body->w = end.spin;
    if (Solid::of(end.body).dynamic()) moved.push_back(&Solid::of(end.body));
  }
  return moved;
}

constexpr float beyond_any_scene_m = 10'000;

/// The parts of one joint, as they are made.
struct Parts {
  template <class Init, class... Arguments>
  cpConstraint* add(Init init, Arguments... arguments) {
    return list.emplace_back(make_constraint(memory, init, arguments...)).get();
  }

  Memory& memory;
  std::vector<Part> list;
};

void add_hinge(Parts& parts, const JointSpec& spec, cpBody* body, cpBody* base) {
  if (spec.motor) {
    cpConstraint* motor = parts.add(cpSimpleMotorInit, base, body, -spec.motor->speed);
    cpConstraintSetMaxForce(motor, spec.motor->strength);
  }
  if (spec.limits) {
    parts.add(cpRotaryLimitJointInit, base, body, spec.angle + spec.limits->low,
              spec.angle + spec.limits->high);
  }
  parts.add(cpPivotJointInit, base, body, to_chipmunk(spec.base_anchor), to_chipmunk(spec.anchor));
}

void add_slider(Parts& parts, const JointSpec& spec, cpBody* body, cpBody* base) {
  const auto on_axis = [&](cpFloat along) {
    return cpvadd(to_chipmunk(spec.base_anchor), cpvmult(cpvforangle(spec.direction), along));
  };
  const cpVect anchor = to_chipmunk(spec.anchor);
  if (spec.motor) {
    // Chipmunk has no linear motor. A rod from far back on the axis, of a length that it can never
    // reach, corrects its error for ever: at its highest speed, and with no more than its force.
    const cpFloat far = 2 * beyond_any_scene_m;
    cpConstraint* rod = parts.add(cpPinJointInit, base, body, on_axis(-far), anchor);
    cpPinJointSetDist(rod, spec.motor->speed > 0 ? 2 * far : 0);
    cpConstraintSetMaxBias(rod, std::abs(spec.motor->speed));
    cpConstraintSetMaxForce(rod, spec.motor->strength);
  }
  parts.add(cpGearJointInit, base, body, spec.angle, 1);
  const auto [low, high] =
      spec.limits.value_or(JointLimits{-beyond_any_scene_m, beyond_any_scene_m});
  constexpr float shortest_groove_m = 1e-6F;  // a shorter one has no direction
  if (high - low < shortest_groove_m) {
    parts.add(cpPivotJointInit, base, body, on_axis(low), anchor);
  } else {
    parts.add(cpGrooveJointInit, base, body, on_axis(low), on_axis(high), anchor);
  }
}

std::vector<Part> parts_of(Memory& memory, const JointSpec& spec, cpBody* body, cpBody* base) {
  const cpVect anchor = to_chipmunk(spec.anchor);
  const cpVect base_anchor = to_chipmunk(spec.base_anchor);
  Parts parts{memory};
  switch (spec.kind) {
    case JointKind::hinge:
      add_hinge(parts, spec, body, base);
      break;
    case JointKind::slider:
      add_slider(parts, spec, body, base);
      break;
    case JointKind::weld:
      parts.add(cpGearJointInit, base, body, spec.angle, 1);
      parts.add(cpPivotJointInit, base, body, base_anchor, anchor);
      break;
    case JointKind::rope:
      parts.add(cpSlideJointInit, base, body, base_anchor, anchor, 0, spec.length);
      break;
    case JointKind::spring:  // Chipmunk's own is a plain force
      parts.add(cpDampedSpringInit, base, body, base_anchor, anchor, spec.length, spec.stiffness,
                spec.damping);
      break;
  }
  return std::move(parts.list);
}

/// Chipmunk gives a spring's whole pull first, and then lets the speed decay for a whole step, so a
/// strong damper takes nearly all of the pull away. Before each solve, this chooses the decay that
/// makes the damper's force its constant times the speed at the end of the step.
void tune_damper(cpConstraint* constraint, cpSpace* space) {
  auto& spring = *reinterpret_cast<cpDampedSpring*>(constraint);
  cpBody* a = constraint->a;
  cpBody* b = constraint->b;
  const cpVect on_a = cpBodyLocalToWorld(a, spring.anchorA);
  const cpVect on_b = cpBodyLocalToWorld(b, spring.anchorB);
  const cpFloat inverse_mass =
      k_scalar(a, b, cpvsub(on_a, a->p), cpvsub(on_b, b->p), cpvnormalize(cpvsub(on_b, on_a)));
  const cpFloat scale = inverse_mass * cpSpaceGetCurrentTimeStep(space);
  const cpFloat damping = Part::of(constraint).damping;
  spring.damping = std::log1p(damping * scale) / scale;
}

template <class Kind>
const Kind& as(const Part& part) {
  return *reinterpret_cast<const Kind*>(part.get());
}

// cpConstraintGetImpulse gives only sizes, and the parts of a joint can work against each other.
cpVect linear_impulse_of(const Part& part) {
  if (cpConstraintIsPivotJoint(part.get()) != 0) return as<cpPivotJoint>(part).jAcc;
  if (cpConstraintIsGrooveJoint(part.get()) != 0) return as<cpGrooveJoint>(part).jAcc;
  if (cpConstraintIsPinJoint(part.get()) != 0)
    return cpvmult(as<cpPinJoint>(part).n, as<cpPinJoint>(part).jnAcc);
  if (cpConstraintIsSlideJoint(part.get()) != 0)
    return cpvmult(as<cpSlideJoint>(part).n, as<cpSlideJoint>(part).jnAcc);
  if (cpConstraintIsDampedSpring(part.get()) != 0)
    return cpvmult(as<cpDampedSpring>(part).n, as<cpDampedSpring>(part).jAcc);
  return cpvzero;
}

cpFloat angular_impulse_of(const Part& part) {
  if (cpConstraintIsSimpleMotor(part.get()) != 0) return as<cpSimpleMotor>(part).jAcc;
  if (cpConstraintIsRotaryLimitJoint(part.get()) != 0) return as<cpRotaryLimitJoint>(part).jAcc;
  return cpConstraintIsGearJoint(part.get()) != 0 ? as<cpGearJoint>(part).jAcc : 0;
}

}  // namespace

void Joints::create(const JointSpec& spec, Solid& body, Solid& base) {
  Joint& joint = joints_[spec.id] = {spec, &body, &base};
  for (const Solid* end : {&body, &base}) {
    if (end->id) ends_.emplace(end, spec.id);
  }
  // Chipmunk aborts on a constraint that has nothing to move.
  if (!body.dynamic() && !base.dynamic()) return;
  joint.parts = parts_of(memory_, spec, &body.body, &base.body);
  if (spec.kind == JointKind::spring && spec.damping > 0 && rules_ == Rules::current) {
    joint.parts[0].damping = spec.damping;
    cpConstraintSetPreSolveFunc(joint.parts[0].get(), tune_damper);
  }
  for (Part& part : joint.parts) {
    cpConstraintSetCollideBodies(part.get(), spec.collide ? cpTrue : cpFalse);
    constraints_.add(*body.body.space, part);
  }
}

void Joints::destroy(int id) {
  const auto joint = joints_.extract(id);
  for (const Solid* end : {joint.mapped().body, joint.mapped().base}) {
    if (end->id) ends_.erase({end, id});
  }
  for (Part& part : joint.mapped().parts) constraints_.remove(part);
}

std::vector<Solid*> Joints::close(std::span<const int> ids) {
  return close_gaps([&] {
    std::vector<OwnedConstraint> constraints;
    for (const int id : ids) {
      const Joint& joint = joints_.at(id);
      JointSpec spec = joint.spec;
      spec.motor.reset();
      for (Part& part : parts_of(memory_, spec, &joint.body->body, &joint.base->body))
        constraints.push_back(std::move(part.constraint));
    }
    return constraints;
  });
}

JointImpulse Joints::impulse(int id) const {
  cpVect linear = cpvzero;
  cpFloat angular = 0;
  for (const Part& part : joints_.at(id).parts) {
    linear = cpvadd(linear, linear_impulse_of(part));
    angular += angular_impulse_of(part);
  }
  return {from_chipmunk(linear), static_cast<float>(std::abs(angular))};
}

void Joints::hand_over(const Solid& from, Solid& to) {
  std::vector<Joint> moved;
  for (auto end = ends_.lower_bound({&from, std::numeric_limits<int>::min()});
       end != ends_.end() && end->first == &from; ++end) {
    const Joint& joint = joints_.at(end->second);
    if (joint.body == &from) moved.push_back({joint.spec, &to, joint.base});
    if (joint.base == &from) moved.push_back({joint.spec, joint.body, &to});
  }
  for (const Joint& joint : moved) {
    destroy(joint.spec.id);
    create(joint.spec, *joint.body, *joint.base);
  }
}

}  // namespace looplab::physics::chipmunk
