#include "engine/scene/scene_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "engine/scene/bindings.hpp"

namespace looplab {
namespace {

template <class Items>
auto* find_in(Items& items, int id) {
  const auto found = std::ranges::find_if(items, [id](const auto& item) { return item.id == id; });
  return found == items.end() ? nullptr : &*found;
}

template <class Items>
int last_id(const Items& items) {
  int last = 0;
  for (const auto& item : items) last = std::max(last, item.id);
  return last;
}

template <class Actor, class Visit>
void each_ticker(Actor& actor, Visit visit) {
  visit(actor.own);
  std::ranges::for_each(actor.components, visit);
}

template <class SceneType>
auto* emitter_in(SceneType& scene, int body) {
  decltype(&scene.actors[0].own) found = nullptr;
  for (auto& actor : scene.actors) {
    if (scene.bodies[actor.body].id != body) continue;
    each_ticker(actor, [&](auto& ticker) {
      if (std::holds_alternative<EmitterSpec>(ticker.behaviour)) found = &ticker;
    });
  }
  return found;
}

float area_of(const Shape& shape) {
  const std::vector<Vec2> corners = corners_of(shape);
  float twice = 0;
  for (std::size_t i = 0; i < corners.size(); ++i)
    twice += cross(corners[i], corners[(i + 1) % corners.size()]);
  return twice / 2;
}

/// "Emitter 2", for "Emitter" or "Emitter 1" when those are taken.
std::string unused_name(const Scene& scene, const std::string& like) {
  const std::string stem = like.substr(0, like.find_last_not_of(" 0123456789") + 1);
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{} {}", stem, number);
    if (std::ranges::none_of(scene.actors,
                             [&](const ActorSpec& actor) { return actor.own.name == name; }))
      return name;
  }
}

}  // namespace

BodySpec* find_body(Scene& scene, int id) { return find_in(scene.bodies, id); }
const BodySpec* find_body(const Scene& scene, int id) { return find_in(scene.bodies, id); }
JointSpec* find_joint(Scene& scene, int id) { return find_in(scene.joints, id); }
const JointSpec* find_joint(const Scene& scene, int id) { return find_in(scene.joints, id); }
TickerSpec* find_emitter(Scene& scene, int body) { return emitter_in(scene, body); }
const TickerSpec* find_emitter(const Scene& scene, int body) { return emitter_in(scene, body); }

int add_body(Scene& scene, BodySpec body) {
  body.id = last_id(scene.bodies) + 1;
  return scene.bodies.emplace_back(std::move(body)).id;
}

int add_joint(Scene& scene, JointSpec joint) {
  joint.id = last_id(scene.joints) + 1;
  return scene.joints.emplace_back(joint).id;
}

int add_emitter(Scene& scene, Vec2 place, Vec2 velocity) {
  const float angle = std::atan2(velocity.y, velocity.x);
  const Polygon nozzle{{{-0.4F, -0.15F}, {0.3F, -0.3F}, {0.3F, 0.3F}, {-0.4F, 0.15F}}};
  const int id =
      add_body(scene, {.type = BodyType::fixed, .pose = {place, angle}, .shapes = {nozzle}});
  const EmitterSpec emitter{
      .velocity = velocity, .radius = 0.2F, .offset = direction(angle) * 0.6F};
  scene.actors.push_back(
      {scene.bodies.size() - 1,
       {unused_name(scene, "Emitter"), emitter, {.interval = from_seconds(0.5)}}});
  return id;
}

void add_thruster(const Scene& scene, BodySpec& body, Vec2 anchor, float direction) {
  float mass = 0;
  for (const Shape& shape : body.shapes) mass += area_of(shape) * body.material.density;
  const float weight = mass * std::max(length(scene.gravity), 10.0F);
  ThrusterSpec thruster{.anchor = anchor,
                        .direction = direction,
                        .strength = std::clamp(std::round(20 * weight) / 10, 0.1F, 1e7F)};
  const InputSet taken = bound_inputs(scene).all;
  for (const std::string_view name : {"Up", "Space", "Left", "Right", "Down", "W", "A", "S", "D"}) {
    const Input key = input_named(name).value_or(0);
    if (!taken[key] && !thruster.binding.bound()) thruster.binding.forward.set(key);
  }
  body.thrusters.push_back(thruster);
}

void remove_bodies(Scene& scene, const BodyIds& ids) {
  // Actors name their bodies by place in the list, which is about to change.
  std::vector<std::optional<std::size_t>> new_place(scene.bodies.size());
  for (std::size_t i = 0, kept = 0; i < scene.bodies.size(); ++i) {
    if (!ids.contains(scene.bodies[i].id)) new_place[i] = kept++;
  }
  std::erase_if(scene.actors, [&](const ActorSpec& actor) { return !new_place[actor.body]; });
  for (ActorSpec& actor : scene.actors) {
    actor.body = *new_place[actor.body];
    each_ticker(actor, [&](TickerSpec& ticker) {
      if (const auto* follow = std::get_if<FollowSpec>(&ticker.behaviour)) {
        const std::optional<std::size_t> leader = new_place[follow->leader];
        ticker.behaviour = leader ? BehaviourSpec(FollowSpec{*leader}) : BehaviourSpec();
      }
    });
  }
  std::erase_if(scene.bodies, [&](const BodySpec& body) { return ids.contains(body.id); });
  std::erase_if(scene.joints, [&](const JointSpec& joint) {
    return ids.contains(joint.body) || ids.contains(joint.base);
  });
  if (scene.camera && ids.contains(scene.camera->follow)) scene.camera.reset();
}

BodyIds duplicate_bodies(Scene& scene, const BodyIds& ids) {
  const Scene original = scene;
  BodyIds copies;
  std::map<int, std::size_t> place_of_copy;
  int id = last_id(scene.bodies);
  for (const BodySpec& body : original.bodies) {
    if (!ids.contains(body.id)) continue;
    place_of_copy[body.id] = scene.bodies.size();
    copies.insert(scene.bodies.emplace_back(body).id = ++id);
  }
  id = last_id(scene.joints);
  for (JointSpec joint : original.joints) {
    if (!ids.contains(joint.body) || (joint.base != 0 && !ids.contains(joint.base))) continue;
    joint.id = ++id;
    joint.body = scene.bodies[place_of_copy[joint.body]].id;
    if (joint.base != 0) joint.base = scene.bodies[place_of_copy[joint.base]].id;
    scene.joints.push_back(joint);
  }
  for (ActorSpec actor : original.actors) {
    if (!ids.contains(original.bodies[actor.body].id)) continue;
    actor.body = place_of_copy[original.bodies[actor.body].id];
    const std::string old_name = actor.own.name;
    const std::string name = unused_name(scene, old_name);
    each_ticker(actor, [&](TickerSpec& ticker) { ticker.name.replace(0, old_name.size(), name); });
    scene.actors.push_back(std::move(actor));
  }
  return copies;
}

BodyIds with_joined(const Scene& scene, BodyIds ids, bool rigid_only) {
  std::multimap<int, int> ties;
  for (const JointSpec& joint : scene.joints) {
    if (joint.base != 0 && (joint.rigid() || !rigid_only))
      ties.insert({{joint.body, joint.base}, {joint.base, joint.body}});
  }
  for (std::vector<int> open(ids.begin(), ids.end()); !open.empty();) {
    const auto [first, last] = ties.equal_range(open.back());
    open.pop_back();
    for (auto tie = first; tie != last; ++tie) {
      if (ids.insert(tie->second).second) open.push_back(tie->second);
    }
  }
  return ids;
}

void move_bodies(Scene& scene, const BodyIds& ids, const RigidTransform& motion, bool whole) {
  for (BodySpec& body : scene.bodies) {
    if (ids.contains(body.id)) body.pose = motion.of_pose(body.pose);
  }
  for (JointSpec& joint : scene.joints) {
    if (joint.base != 0 || !ids.contains(joint.body) || !(joint.rigid() || whole)) continue;
    joint.base_anchor = motion.of_point(joint.base_anchor);
    if (joint.rigid()) joint.angle += motion.turn;
    if (joint.kind == JointKind::slider) joint.direction += motion.turn;
  }
  for (ActorSpec& actor : scene.actors) {
    if (!ids.contains(scene.bodies[actor.body].id)) continue;
    each_ticker(actor, [&](TickerSpec& ticker) {
      if (auto* patrol = std::get_if<PatrolSpec>(&ticker.behaviour))
        patrol->to = motion.of_point(patrol->to);
      if (auto* emitter = std::get_if<EmitterSpec>(&ticker.behaviour)) {
        emitter->velocity = motion.of_vector(emitter->velocity);
        emitter->offset = motion.of_vector(emitter->offset);
      }
    });
  }
}

}  // namespace looplab
