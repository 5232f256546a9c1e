#include "engine/physics/reactions.hpp"

#include "engine/physics/joint_maths.hpp"

namespace looplab::physics {
namespace {

/// On the joint's body; its base gets the opposite force.
struct Reaction {
  Vec2 force;
  float torque = 0;
};

Reaction reaction_of(const Inventory::Joint& joint, const Inventory& inventory, Backend& backend) {
  const JointSpec& spec = joint.spec;
  if (spec.kind == JointKind::spring && spec.plain_force) {
    const Body& body = inventory.end(joint.body);
    const Body& base = inventory.end(joint.base);
    return {plain_pull(spec, JointEnds(spec, body, base), body, base) * -1};
  }
  if (joint.solved_for_s == 0) return {};
  const JointImpulse impulse = backend.joint_impulse(spec.id);
  return {impulse.linear * (1 / joint.solved_for_s), impulse.angular / joint.solved_for_s};
}

}  // namespace

JointState state_of(const Inventory::Joint& joint, const Inventory& inventory, Backend& backend) {
  const JointSpec& spec = joint.spec;
  const Body& body = inventory.end(joint.body);
  const Body& base = inventory.end(joint.base);
  const JointEnds ends(spec, body, base);
  const Reaction reaction = reaction_of(joint, inventory, backend);
  return {.force = length(reaction.force),
          .torque = reaction.torque,
          .angle = body.pose.angle - base.pose.angle - spec.angle,
          .spin = body.spin - base.spin,
          .length = spec.kind == JointKind::slider
                        ? dot(ends.gap(), direction(base.pose.angle + spec.direction))
                        : length(ends.gap()),
          .error = joint_error_m(spec, body, base)};
}

void add_reactions(std::size_t at, const Inventory& inventory, Backend& backend,
                   std::vector<Force>& forces) {
  const Body& body = inventory.bodies[at];
  for (const auto& [point, impulse] : backend.contact_impulses(at))
    forces.push_back({ForceKind::contact, point, impulse * (1 / inventory.solved_for_s[at])});
  for (const auto& [serial, id] : inventory.joints_of[at].ids) {
    const Inventory::Joint& joint = inventory.joints.at(id);
    const bool is_body = joint.body == body.id;
    forces.push_back({ForceKind::joint,
                      body.pose.to_world(is_body ? joint.spec.anchor : joint.spec.base_anchor),
                      reaction_of(joint, inventory, backend).force * (is_body ? 1.0F : -1.0F), id});
  }
}

void add_sub_steps(std::size_t at, const Inventory& inventory, Backend& backend,
                   std::vector<Force>& forces) {
  const std::optional<Vec2> gained = backend.velocity_gained(at);
  if (!gained) return;
  const Body& body = inventory.bodies[at];
  Vec2 rest = *gained * (body.mass / inventory.solved_for_s[at]);
  float largest = 0;
  for (const Force& force : forces) {
    rest = rest - force.newtons;
    largest = std::max(largest, length(force.newtons));
  }
  constexpr float rounding = 0.002F;
  if (length(rest) > rounding * largest)
    forces.push_back({ForceKind::sub_steps, body.centre, rest});
}

}  // namespace looplab::physics
