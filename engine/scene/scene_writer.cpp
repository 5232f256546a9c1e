// scene_text. One body, joint or stroke is one line, so that files compare well.
// Defaults are left out.
#include <fmt/core.h>

#include "engine/core/json_object.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

JsonObject material_object(const Material& material) {
  constexpr Material usual;
  return JsonObject()
      .add("density", material.density, usual.density)
      .add("friction", material.friction, usual.friction)
      .add("restitution", material.restitution, usual.restitution)
      .add("restitution_threshold", material.restitution_threshold, usual.restitution_threshold);
}

std::string shape_text(const Shape& shape) {
  if (const auto* circle = std::get_if<Circle>(&shape))
    return JsonObject().add("circle", circle->radius).add("centre", circle->centre, {}).text();
  if (const auto size = box_size(shape)) return JsonObject().add("box", *size).text();
  return JsonObject()
      .list("polygon", std::get<Polygon>(shape).points, [](Vec2 point) { return json_of(point); })
      .text();
}

JsonObject& add_binding(JsonObject& out, const Binding& binding) {
  const auto add = [&](std::string_view key, const InputSet& inputs) {
    std::vector<std::string_view> names;
    each_input(inputs, [&](Input input) { names.push_back(input_names.at(input)); });
    out.list(key, names, json_string);
  };
  add("forward", binding.forward);
  add("back", binding.back);
  if (binding.released == Binding().released) return out;
  return out.name("released", when_released_names.at(static_cast<std::size_t>(binding.released)));
}

std::string thruster_text(const ThrusterSpec& thruster) {
  JsonObject out;
  out.name("type", thruster_kind_names.at(static_cast<std::size_t>(thruster.kind)))
      .add("anchor", thruster.anchor, {})
      .add("direction", thruster.direction)
      .add("turns_with_body", thruster.turns_with_body, true)
      .add("strength", thruster.strength, ThrusterSpec().strength)
      .add("speed", thruster.speed);
  return add_binding(out, thruster.binding).text();
}

void add_game_parts(JsonObject& out, const BodySpec& body) {
  if (body.layers != first_layer) {
    std::string numbers;
    for (std::size_t i = 0; i < body.layers.size(); ++i) {
      if (body.layers[i]) numbers += fmt::format("{}{}", numbers.empty() ? "" : ", ", i + 1);
    }
    out.raw("layers", '[' + numbers + ']');
  }
  if (const auto& sensor = body.sensor) {
    out.raw("sensor", JsonObject()
                          .add("name", sensor->name, {})
                          .add("points", sensor->points, 0)
                          .add("returns", sensor->returns, false)
                          .add("once", sensor->once, false)
                          .text());
  }
  out.list("thrusters", body.thrusters, thruster_text);
}

std::string body_text(const BodySpec& body) {
  JsonObject out;
  out.add("id", body.id);
  if (body.type != BodyType::dynamic)
    out.name("type", body_type_names.at(static_cast<std::size_t>(body.type)));
  out.add("position", body.pose.position).add("angle", body.pose.angle, 0.0F);
  out.add("velocity", body.velocity, {})
      .add("spin", body.spin, 0.0F)
      .add("bullet", body.bullet, false);
  if (body.colour) out.name("colour", fmt::format("#{:06x}", *body.colour));
  out.child("material", material_object(body.material)).list("shapes", body.shapes, shape_text);
  add_game_parts(out, body);
  return out.text();
}

std::string joint_text(const JointSpec& joint) {
  JsonObject out;
  out.add("id", joint.id).name("type", joint_kind_names.at(static_cast<std::size_t>(joint.kind)));
  out.add("body", joint.body)
      .add("base", joint.base, 0)
      .add("anchor", joint.anchor)
      .add("base_anchor", joint.base_anchor);
  out.add("collide", joint.collide, !joint.rigid());
  out.add(joint.rigid() ? "angle" : "length", joint.rigid() ? joint.angle : joint.length);
  if (joint.kind == JointKind::slider) out.add("direction", joint.direction);
  if (joint.kind == JointKind::spring) {
    out.add("stiffness", joint.stiffness)
        .add("damping", joint.damping, 0.0F)
        .add("plain_force", joint.plain_force, false);
  }
  if (joint.motor) {
    JsonObject motor;
    motor.add("speed", joint.motor->speed).add("strength", joint.motor->strength);
    out.child("motor", add_binding(motor, joint.binding));
  }
  if (joint.limits) out.add("limits", Vec2{joint.limits->low, joint.limits->high});
  return out.text();
}

JsonObject behaviour_object(const BehaviourSpec& behaviour) {
  JsonObject out;
  std::visit(
      Overloaded{
          [](std::monostate) {},
          [&](const PatrolSpec& patrol) {
            out.child("patrol", JsonObject().add("to", patrol.to).add("speed", patrol.speed));
          },
          [&](const MotorSpec& motor) { out.child("motor", JsonObject().add("spin", motor.spin)); },
          [&](const FollowSpec& follow) {
            out.child("follow", JsonObject().add("body", static_cast<int>(follow.leader)));
          },
          [&](const EmitterSpec& emitter) {
            out.child("emitter", JsonObject()
                                     .add("velocity", emitter.velocity)
                                     .add("offset", emitter.offset, {})
                                     .add("radius", emitter.radius)
                                     .add("most", emitter.most));
          },
          [&](const SwitchSpec&) { out.raw("switch", "{}"); },
      },
      behaviour);
  return out;
}

JsonObject ticker_object(const TickerSpec& ticker, std::size_t prefix) {
  JsonObject out;
  out.name("name", ticker.name.substr(prefix)).child("does", behaviour_object(ticker.behaviour));
  if (ticker.state.group != TickState{}.group)
    out.name("group", phase_name(static_cast<std::size_t>(ticker.state.group)));
  if (ticker.state.interval != Duration::zero())
    out.raw("interval", fmt::format("{}", to_seconds(ticker.state.interval)));
  return out.add("enabled", ticker.state.enabled, true)
      .add("can_ever_tick", ticker.can_ever_tick, ticker.behaviour.index() != 0);
}

std::string actor_text(const ActorSpec& actor) {
  const auto component_text = [&](const TickerSpec& component) {
    return ticker_object(component, actor.own.name.size() + std::string_view(" / ").size()).text();
  };
  return ticker_object(actor.own, 0)
      .add("body", static_cast<int>(actor.body))
      .list("components", actor.components, component_text)
      .text();
}

JsonObject settings_object(const Settings& settings) {
  JsonObject out;
  for (const Setting& setting : all_settings()) {
    const double value = setting.get(settings);
    if (value == setting.get({})) continue;
    out.raw(setting.name, setting.json(value));
  }
  return out;
}

/// The lowest that can hold it, so that earlier releases open it too.
int version_for(const Scene& scene) {
  const auto has_a_centre = [](const Shape& shape) {
    return std::holds_alternative<Circle>(shape) && std::get<Circle>(shape).centre != Vec2{};
  };
  const auto needs_4 = [&](const auto& owner) {
    return std::ranges::any_of(owner.shapes, has_a_centre);
  };
  if (std::ranges::any_of(scene.bodies, needs_4) || (scene.crowd && needs_4(*scene.crowd)))
    return 4;

  const auto is_of_a_game = [](const BodySpec& body) {
    return body.layers != first_layer || body.sensor || !body.thrusters.empty();
  };
  const auto is_bound = [](const JointSpec& joint) {
    return joint.motor && joint.binding != Binding();
  };
  const bool game = scene.camera || std::ranges::any_of(scene.bodies, is_of_a_game) ||
                    std::ranges::any_of(scene.joints, is_bound);
  return game ? 3 : 2;
}

}  // namespace

std::string scene_text(const Scene& scene) {
  const Scene usual;
  JsonObject out = JsonObject::with_a_line_each(1);
  out.name("format", scene_format).add("version", version_for(scene)).add("name", scene.name);
  out.add("description", scene.description, usual.description).add("gravity", scene.gravity);
  out.child("solver",
            JsonObject()
                .add("velocity_iterations", scene.velocity_iterations, usual.velocity_iterations)
                .add("position_iterations", scene.position_iterations, usual.position_iterations)
                .add("sleep", scene.sleep, usual.sleep));
  out.child("bounds", JsonObject()
                          .add("width", scene.bounds.size.x)
                          .add("height", scene.bounds.size.y)
                          .child("material", material_object(scene.bounds.material)));
  out.list("bodies", scene.bodies, body_text, true)
      .list("joints", scene.joints, joint_text, true)
      .list("actors", scene.actors, actor_text, true);
  if (const auto& crowd = scene.crowd) {
    out.child("crowd", JsonObject()
                           .add("capacity", crowd->capacity)
                           .child("material", material_object(crowd->material))
                           .list("shapes", crowd->shapes, shape_text));
  }
  if (const auto& foam = scene.foam) {
    out.child("foam", JsonObject()
                          .add("cell", foam->cell)
                          .add("unattended_casters", foam->unattended_casters, 0)
                          .list("strokes", foam->strokes, foam_edit_json, true));
  }
  if (const auto& camera = scene.camera)
    out.child("camera", JsonObject().add("follow", camera->follow).add("height", camera->height));
  return out.child("settings", settings_object(scene.settings)).text() + '\n';
}

}  // namespace looplab
