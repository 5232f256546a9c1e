// The "actors" of a scene file.
#include <fmt/core.h>

#include <set>

#include "engine/core/wording.hpp"
#include "engine/scene/scene_values.hpp"

namespace looplab {
namespace {

constexpr std::size_t most_actors = 200;
constexpr std::size_t most_components = 16;

std::size_t read_body_number(const Json& value, const Scene& scene) {
  if (scene.bodies.empty()) value.fail("the scene has no bodies");
  return value.integer(0, static_cast<int>(scene.bodies.size()) - 1);
}

BehaviourSpec read_behaviour(const Json& object, const Scene& scene, const BodySpec& body) {
  object.allow_keys({"patrol", "motor", "follow", "emitter", "switch"});
  if (object.members().size() != 1)
    object.fail("expected one of patrol, motor, follow, emitter or switch");
  const Json& value = object.members().front();
  if (value.key() == "switch") {
    if (!value.members().empty()) value.fail("a switch has no options");
    return SwitchSpec{};
  }
  if (value.key() == "emitter") {
    value.allow_keys({"velocity", "offset", "radius", "most"});
    EmitterSpec emitter;
    read(value, "velocity", emitter.velocity, fastest);
    read(value, "offset", emitter.offset, largest_m);
    read(value, "radius", emitter.radius, 0.01, 10);
    read(value, "most", emitter.most, 1, 500);
    return emitter;
  }
  if (body.type != BodyType::kinematic) value.fail("this needs a kinematic body");
  if (value.key() == "follow") {
    value.allow_keys({"body"});
    return FollowSpec{read_body_number(value.at("body"), scene)};
  }
  if (value.key() == "motor") {
    value.allow_keys({"spin"});
    return MotorSpec{read_float(value.at("spin"), -fastest, fastest)};
  }
  value.allow_keys({"to", "speed"});
  return PatrolSpec{read_pair(value.at("to"), -largest_m, largest_m),
                    read_float(value.at("speed"), 0, fastest)};
}

TickerSpec read_ticker(const Json& object, const Scene& scene, const BodySpec& body,
                       const std::string& prefix, std::set<std::string>& names) {
  const Json& name = object.at("name");
  TickerSpec ticker{prefix + printable(name.string())};
  if (name.string().empty() || name.string().starts_with('('))
    name.fail("a name cannot be empty, or start with a bracket like the sandbox's own");
  if (!names.insert(ticker.name).second) name.fail("this name is already taken");

  if (const Json* does = object.find("does")) ticker.behaviour = read_behaviour(*does, scene, body);
  ticker.can_ever_tick = object.find("does") != nullptr;
  read(object, "can_ever_tick", ticker.can_ever_tick);
  read(object, "enabled", ticker.state.enabled);
  if (const Json* interval = object.find("interval")) {
    ticker.state.interval = from_seconds(interval->number(0, longest_tick_interval_s));
  }
  if (const Json* group = object.find("group")) {
    ticker.state.group = static_cast<TickGroup>(group->choice(tick_group_names));
    const bool alone =
        std::holds_alternative<SwitchSpec>(ticker.behaviour) || ticker.behaviour.index() == 0;
    if (ticker.state.group == TickGroup::during_physics && !alone)
      group->fail("this behaviour uses the world, which DuringPhysics cannot reach");
  }
  return ticker;
}

}  // namespace

std::vector<ActorSpec> read_actors(const Json& list, const Scene& scene) {
  std::vector<ActorSpec> actors;
  std::set<std::string> names;
  for (const Json& object : list.items(0, most_actors)) {
    object.allow_keys(
        {"name", "does", "group", "interval", "enabled", "can_ever_tick", "body", "components"});
    ActorSpec& actor = actors.emplace_back(ActorSpec{read_body_number(object.at("body"), scene)});
    const BodySpec& body = scene.bodies[actor.body];
    actor.own = read_ticker(object, scene, body, "", names);
    const Json* components = object.find("components");
    if (components == nullptr) continue;
    for (const Json& component : components->items(0, most_components)) {
      component.allow_keys({"name", "does", "group", "interval", "enabled", "can_ever_tick"});
      actor.components.push_back(
          read_ticker(component, scene, body, actor.own.name + " / ", names));
    }
  }
  return actors;
}

}  // namespace looplab
