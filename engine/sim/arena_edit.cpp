// Arena::edit: brings a running world into line with an edited scene, and leaves alone whatever
// the edit did not touch.
#include <set>

#include "engine/scene/scene_edits.hpp"
#include "engine/sim/arena.hpp"

namespace looplab {

void Arena::edit(const Scene& before, const Scene& after) {
  // The forms of the crowd and the balls follow those of the bodies.
  for (const Body& body : world.bodies()) {
    std::uint16_t& form = role(body.id).form;
    if (form >= before.bodies.size())
      form = static_cast<std::uint16_t>(form - before.bodies.size() + after.bodies.size());
  }
  first_ball_form = first_emitter_form(after);

  const BodyIndex old_places = std::exchange(places_, index_by_id(after));
  const std::vector<BodyId> old_ids = std::exchange(authored_, {});
  for (std::size_t i = 0; i < before.bodies.size(); ++i) {
    if (!places_.contains(before.bodies[i].id) && world.find(old_ids[i]) != nullptr)
      withdraw(old_ids[i]);
    if (before.bodies[i].type == BodyType::dynamic) --census.objects;
  }

  std::set<int> remade;
  for (const BodySpec& spec : after.bodies) {
    const auto old = old_places.find(spec.id);
    const BodySpec* was = old != old_places.end() ? &before.bodies[old->second] : nullptr;
    BodyId id = was != nullptr ? old_ids[old->second] : BodyId{};
    if (was == nullptr || (*was != spec && world.find(id) == nullptr)) {  // new, or had escaped
      id = add(spec, role_of(spec, authored_.size()));
      remade.insert(spec.id);
    } else if (world.find(id) != nullptr) {
      role(id).form = static_cast<std::uint16_t>(authored_.size());
      change(id, *was, spec);
    }
    authored_.push_back(id);
    if (spec.type == BodyType::dynamic) ++census.objects;
  }

  // A body that comes back is at its start, so what is joined to it must be too.
  for (const int id : with_joined(after, remade, false)) {
    const BodySpec& spec = after.bodies[places_.at(id)];
    world.teleport(authored_[places_.at(id)], spec.pose);
    world.set_velocity(authored_[places_.at(id)], spec.velocity, spec.spin);
  }

  std::map<int, const JointSpec*> old_joints;
  for (const JointSpec& joint : before.joints) old_joints[joint.id] = &joint;
  for (const JointSpec& joint : after.joints) {
    const auto old = old_joints.extract(joint.id);
    if (!old || *old.mapped() != joint || remade.contains(joint.body) ||
        remade.contains(joint.base))
      join(joint);
  }
  for (const auto& gone : old_joints) world.destroy_joint(gone.first);

  world.set_options(after);
  world.wake_all();
}

void Arena::change(BodyId id, const BodySpec& was, const BodySpec& spec) {
  if (was.type != spec.type) {
    if (role(id).look == BodyLook::touched) --census.collided;
    census.bodies +=
        (spec.type == BodyType::dynamic ? 1 : 0) - (was.type == BodyType::dynamic ? 1 : 0);
    role(id) = role_of(spec, role(id).form);
  }
  if (was.type != spec.type || was.shapes != spec.shapes || was.material != spec.material ||
      was.bullet != spec.bullet || was.layers != spec.layers ||
      was.sensor.has_value() != spec.sensor.has_value()) {
    world.rebuild(id, spec);
  }
  if (was.pose != spec.pose) world.teleport(id, spec.pose);
  if (was.velocity != spec.velocity || was.spin != spec.spin || was.type != spec.type)
    world.set_velocity(id, spec.velocity, spec.spin);
}

}  // namespace looplab
