#include "engine/physics/inventory.hpp"

#include <set>

#include "engine/physics/joint_maths.hpp"

namespace looplab::physics {
namespace {

int running_motors(const JointSpec& joint) {
  return joint.can_be_driven() && joint.motor && joint.motor->speed != 0 ? 1 : 0;
}

}  // namespace

const Body& Inventory::end(BodyId id) const { return id ? bodies[slots_[id.index].at] : the_world; }

Body& Inventory::add(const BodySpec& spec) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const BodyId id{free_slots_.back(), slots_[free_slots_.back()].generation};
  free_slots_.pop_back();
  free_slots_.reserve(slots_.capacity());
  slots_[id.index].at = static_cast<std::uint32_t>(bodies.size());

  specs.push_back(spec);
  joints_of.emplace_back();
  solved_for_s.push_back(0);
  return bodies.emplace_back(Body{.id = id, .previous = spec.pose, .pose = spec.pose});
}

void Inventory::remove(std::size_t at) {
  const BodyId id = bodies[at].id;
  slots_[bodies.back().id.index].at = static_cast<std::uint32_t>(at);
  swap_out(bodies, at);
  swap_out(specs, at);
  swap_out(joints_of, at);
  swap_out(solved_for_s, at);
  ++slots_[id.index].generation;
  free_slots_.push_back(id.index);
}

void Inventory::add(const Joint& joint) {
  Joint& added = joints[joint.spec.id] = joint;
  added.serial = ++joints_added_;
  for (const BodyId id : {joint.body, joint.base}) {
    if (!id) continue;
    JointsOfBody& own = joints_of[slots_[id.index].at];
    own.ids.emplace_hint(own.ids.end(), added.serial, joint.spec.id);
    own.running_motors += running_motors(joint.spec);
  }
}

bool Inventory::remove_joint(int id) {
  const auto found = joints.extract(id);
  if (!found) return false;
  const Joint& joint = found.mapped();
  for (const BodyId end : {joint.body, joint.base}) {
    if (!end) continue;
    JointsOfBody& own = joints_of[slots_[end.index].at];
    own.ids.erase(joint.serial);
    own.running_motors -= running_motors(joint.spec);
  }
  return true;
}

std::vector<int> Inventory::joints_to_close(std::span<const int> ids) const {
  constexpr float rounding = 1e-3F;  // in metres or radians
  std::vector<BodyId> open;
  for (const int id : ids) {
    const auto found = joints.find(id);
    if (found == joints.end()) continue;
    const Joint& joint = found->second;
    if (joint_error_m(joint.spec, end(joint.body), end(joint.base)) > rounding ||
        joint_angle_error(joint.spec, end(joint.body), end(joint.base)) > rounding)
      open.insert(open.end(), {joint.body, joint.base});
  }

  std::set<std::uint32_t> visited;
  std::set<int> closing;
  while (!open.empty()) {
    const BodyId body = open.back();
    open.pop_back();
    if (!end(body).dynamic() || !visited.insert(body.index).second) continue;
    for (const auto& [serial, id] : joints_of[slots_[body.index].at].ids) {
      const Joint& joint = joints.at(id);
      if (joint.spec.kind == JointKind::spring) continue;
      closing.insert(id);
      open.push_back(joint.body == body ? joint.base : joint.body);
    }
  }
  return {closing.begin(), closing.end()};
}

}  // namespace looplab::physics
