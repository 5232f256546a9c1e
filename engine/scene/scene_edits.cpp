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

float weight_of(const Scene& scene, const BodySpec& body) {
  return body.type == BodyType::dynamic ? mass_of(body) * std::max(length(scene.gravity), 10.0F)
                                        : 0;
}

bool has_actor_named(const Scene& scene, const std::string& name) {
  return std::ranges::any_of(scene.actors,
                             [&](const ActorSpec& actor) { return actor.own.name == name; });
}

/// "Emitter 2", for "Emitter" or "Emitter 1" when those are taken.
std::string unused_name(const Scene& scene, const std::string& like) {
  const std::string stem = like.substr(0, like.find_last_not_of(" 0123456789") + 1);
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{} {}", stem, number);
    if (!has_actor_named(scene, name)) return name;
  }
}

}  // namespace

BodySpec* find_body(Scene& scene, int id) { return find_in(scene.bodies, id); }
const BodySpec* find_body(const Scene& scene, int id) { return find_in(scene.bodies, id); }
JointSpec* find_joint(Scene& scene, int id) { return find_in(scene.joints, id); }
const JointSpec* find_joint(const Scene& scene, int id) { return find_in(scene.joints, id); }
TickerSpec* find_emitter(Scene& scene, int body) { return emitter_in(scene, body); }
const TickerSpec* find_emitter(const Scene& scene, int body) { return emitter_in(scene, body); }

bool all_dynamic(const Scene& scene, const BodyIds& ids) {
  return std::ranges::all_of(scene.bodies, [&](const BodySpec& body) {
    return body.type == BodyType::dynamic || !ids.contains(body.id);
  });
}

float mass_of(const BodySpec& body) {
  float area = 0;
  for (const Shape& shape : body.shapes) area += area_of(shape);
  return area * body.material.density;
}

const Circle* wheel_of(const BodySpec& body) {
  const auto* circle =
      body.shapes.size() == 1 ? std::get_if<Circle>(&body.shapes.front()) : nullptr;
  return circle != nullptr && circle->centre == Vec2{} ? circle : nullptr;
}

bool is_axle_of(const JointSpec& joint, const BodySpec& body) {
  const Circle* wheel = wheel_of(body);
  const Vec2 anchor = joint.body == body.id ? joint.anchor : joint.base_anchor;
  return joint.kind == JointKind::hinge && body.type == BodyType::dynamic && wheel != nullptr &&
         length(anchor) < wheel->radius / 2;
}

const BodySpec* wheel_on(const Scene& scene, const JointSpec& joint) {
  for (const int id : {joint.body, joint.base}) {
    if (const BodySpec* body = find_body(scene, id); body != nullptr && is_axle_of(joint, *body))
      return body;
  }
  return nullptr;
}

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
  const float weight = weight_of(scene, body);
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

JointMotor usual_motor(const Scene& scene, const JointSpec& joint) {
  const BodySpec* wheel = wheel_on(scene, joint);
  if (wheel == nullptr) return {};
  const float radius = wheel_of(*wheel)->radius;
  const BodyIds vehicle = with_joined(scene, {wheel->id}, false);
  float weight = 0;
  for (const BodySpec& body : scene.bodies)
    weight += vehicle.contains(body.id) ? weight_of(scene, body) : 0;
  const auto tenths = [](float value, float most) {
    return std::clamp(std::round(10 * value) / 10, 0.1F, most);
  };
  constexpr float m_s = 5;
  constexpr float share_of_weight = 0.4F;  // a short vehicle rears up with much more
  return {tenths(m_s / radius, 60) * (wheel->id == joint.body ? -1.0F : 1.0F),
          tenths(share_of_weight * weight * radius, 1e7F)};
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

Scene part_of(const Scene& scene, const BodyIds& ids) {
  Scene part{.gravity = scene.gravity,
             .bounds = scene.bounds,
             .bodies = scene.bodies,
             .actors = scene.actors,
             .joints = scene.joints};
  BodyIds others;
  for (const BodySpec& body : scene.bodies) {
    if (!ids.contains(body.id)) others.insert(body.id);
  }
  remove_bodies(part, others);
  return part;
}

BodyIds add_part(Scene& scene, const Scene& part) {
  const std::size_t first_place = scene.bodies.size();
  BodyIds added;
  std::map<int, int> new_id{{0, 0}};
  int id = last_id(scene.bodies);
  for (const BodySpec& body : part.bodies)
    added.insert(scene.bodies.emplace_back(body).id = new_id[body.id] = ++id);
  id = last_id(scene.joints);
  for (JointSpec joint : part.joints) {
    joint.id = ++id;
    joint.body = new_id.at(joint.body);
    joint.base = new_id.at(joint.base);
    scene.joints.push_back(joint);
  }
  for (ActorSpec actor : part.actors) {
    actor.body += first_place;
    const std::string old_name = actor.own.name;
    const std::string name =
        has_actor_named(scene, old_name) ? unused_name(scene, old_name) : old_name;
    each_ticker(actor, [&](TickerSpec& ticker) {
      ticker.name.replace(0, old_name.size(), name);
      if (auto* follow = std::get_if<FollowSpec>(&ticker.behaviour)) follow->leader += first_place;
    });
    scene.actors.push_back(std::move(actor));
  }
  return added;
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

}  // namespace looplab
