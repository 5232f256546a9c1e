#include "engine/sim/assembly.hpp"

#include <set>

namespace looplab {

Assembly::Assembly(const World& world, const Body& body, Extent extent, std::size_t most)
    : parts_{{&body, true}}, centre_(body.centre), mass_(body.mass), inertia_(body.inertia) {
  if (extent != Extent::body) gather(world, extent, most);
  if (parts_.size() > 1) weigh();
}

void Assembly::gather(const World& world, Extent extent, std::size_t most) {
  constexpr float on_the_axle_m = 0.01F;
  std::set<const Body*> taken{parts_[0].body};
  for (std::size_t next = 0; next < parts_.size() && parts_.size() < most; ++next) {
    if (!parts_[next].turns) continue;
    for (const Tie& tie : world.ties_of(parts_[next].body->id)) {
      const Body* other = world.find(tie.other);
      if (!tie.rigid || other == nullptr || !other->dynamic()) continue;
      const bool turns = extent == Extent::all_parts || tie.kind == JointKind::weld;
      const bool is_wheel =
          tie.kind == JointKind::hinge && length(tie.far_end - other->centre) < on_the_axle_m;
      if ((turns || is_wheel) && parts_.size() < most && taken.insert(other).second)
        parts_.push_back({other, turns, next, tie.joint});
    }
  }
}

void Assembly::weigh() {
  Vec2 moment;
  mass_ = inertia_ = 0;
  for (const Part& part : parts_) {
    mass_ += part.body->mass;
    moment = moment + (part.body->centre - centre_) * part.body->mass;
  }
  centre_ = centre_ + moment * (1 / mass_);
  for (const Part& part : parts_) {
    const Vec2 offset = part.body->centre - centre_;
    inertia_ += part.body->mass * dot(offset, offset) + (part.turns ? part.body->inertia : 0);
  }
}

float Assembly::impulse_for(Vec2 point, Vec2 heading, float m_s) const {
  const float arm = cross(point - centre_, heading);
  return m_s / (1 / mass_ + arm * arm / inertia_);
}

void Assembly::give(World& world, Vec2 point, Vec2 heading, float impulse) const {
  if (!std::isfinite(impulse) || impulse == 0) return;
  const float spin = cross(point - centre_, heading) * impulse / inertia_;
  for (const auto& [body, turns, holder, joint] : parts_) {
    Vec2 velocity = body->velocity + heading * (impulse / mass_);
    if (const Vec2 offset = body->centre - centre_; offset != Vec2{})
      velocity = velocity + Vec2{-offset.y, offset.x} * spin;
    world.accelerate(body->id, velocity, turns ? body->spin + spin : body->spin);
  }
}

void Assembly::explain(Vec2 point, Vec2 newtons, std::vector<Push>& pushes) const {
  if (!std::isfinite(length(newtons)) || newtons == Vec2{}) return;
  pushes.push_back({parts_[0].body->id, {ForceKind::thruster, point, newtons}});
  if (parts_.size() == 1) return;
  const float spin_rate = cross(point - centre_, newtons) / inertia_;
  std::vector<Vec2> carried(parts_.size());
  for (std::size_t i = parts_.size() - 1; i > 0; --i) {  // a holder comes before what it holds
    const Part& part = parts_[i];
    const Vec2 offset = part.body->centre - centre_;
    const Vec2 own = newtons * (1 / mass_) + Vec2{-offset.y, offset.x} * spin_rate;
    const Vec2 through = carried[i] + own * part.body->mass;
    carried[part.holder] = carried[part.holder] + through;
    pushes.push_back({part.body->id, {ForceKind::joint, {}, through, part.joint}});
    pushes.push_back(
        {parts_[part.holder].body->id, {ForceKind::joint, {}, through * -1, part.joint}});
  }
}

}  // namespace looplab
