// scene_text. One body, joint or stroke is one line, so that files compare well. Numbers have as
// many digits as it takes to read them back exactly, and defaults are left out.
#include <fmt/core.h>

#include "engine/core/json.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

std::string json(float value) { return fmt::format("{}", value == 0 ? 0 : value); }  // never -0
std::string json(int value) { return std::to_string(value); }
std::string json(bool value) { return value ? "true" : "false"; }
std::string json(Vec2 pair) { return fmt::format("[{}, {}]", json(pair.x), json(pair.y)); }
std::string json(const std::string& text) { return json_string(text); }

class Object {
 public:
  explicit Object(std::string_view separator = ", ") : separator_(separator) {}

  /// `value` is JSON already.
  Object& raw(std::string_view key, std::string_view value) {
    members_ += fmt::format("{}\"{}\": {}", members_.empty() ? "" : separator_, key, value);
    return *this;
  }
  Object& name(std::string_view key, std::string_view value) {
    return raw(key, json_string(value));
  }
  template <class T>
  Object& add(std::string_view key, const T& value) {
    return raw(key, json(value));
  }
  template <class T>
  Object& add(std::string_view key, const T& value, const T& usual) {
    return value == usual ? *this : add(key, value);
  }
  Object& child(std::string_view key, const Object& other) {
    return other.members_.empty() ? *this : raw(key, other.text());
  }
  template <class Items, class Write>
  Object& list(std::string_view key, const Items& items, Write write, bool a_line_each = false) {
    if (items.empty()) return *this;
    std::string all;
    for (const auto& item : items) {
      all.append(all.empty()   ? ""
                 : a_line_each ? ","
                               : ", ")
          .append(a_line_each ? "\n    " : "")
          .append(write(item));
    }
    return raw(key, fmt::format("[{}{}]", all, a_line_each ? "\n  " : ""));
  }

  const std::string& members() const { return members_; }
  std::string text() const { return '{' + members_ + '}'; }

 private:
  std::string_view separator_;
  std::string members_;
};

Object material_object(const Material& material) {
  constexpr Material usual;
  return Object()
      .add("density", material.density, usual.density)
      .add("friction", material.friction, usual.friction)
      .add("restitution", material.restitution, usual.restitution)
      .add("restitution_threshold", material.restitution_threshold, usual.restitution_threshold);
}

std::string shape_text(const Shape& shape) {
  if (const auto* circle = std::get_if<Circle>(&shape))
    return Object().add("circle", circle->radius).text();
  if (const auto size = box_size(shape)) return Object().add("box", *size).text();
  return Object()
      .list("polygon", std::get<Polygon>(shape).points, [](Vec2 point) { return json(point); })
      .text();
}

std::string body_text(const BodySpec& body) {
  Object out;
  out.add("id", body.id);
  if (body.type != BodyType::dynamic)
    out.name("type", body_type_names.at(static_cast<std::size_t>(body.type)));
  out.add("position", body.pose.position).add("angle", body.pose.angle, 0.0F);
  out.add("velocity", body.velocity, {})
      .add("spin", body.spin, 0.0F)
      .add("bullet", body.bullet, false);
  if (body.colour) out.name("colour", fmt::format("#{:06x}", *body.colour));
  return out.child("material", material_object(body.material))
      .list("shapes", body.shapes, shape_text)
      .text();
}

std::string joint_text(const JointSpec& joint) {
  Object out;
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
  if (joint.motor)
    out.child("motor",
              Object().add("speed", joint.motor->speed).add("strength", joint.motor->strength));
  if (joint.limits) out.add("limits", Vec2{joint.limits->low, joint.limits->high});
  return out.text();
}

Object behaviour_object(const BehaviourSpec& behaviour) {
  Object out;
  std::visit(
      Overloaded{
          [](std::monostate) {},
          [&](const PatrolSpec& patrol) {
            out.child("patrol", Object().add("to", patrol.to).add("speed", patrol.speed));
          },
          [&](const MotorSpec& motor) { out.child("motor", Object().add("spin", motor.spin)); },
          [&](const FollowSpec& follow) {
            out.child("follow", Object().add("body", static_cast<int>(follow.leader)));
          },
          [&](const EmitterSpec& emitter) {
            out.child("emitter", Object()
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

Object ticker_object(const TickerSpec& ticker, std::size_t prefix) {
  Object out;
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

Object settings_object(const Settings& settings) {
  Object out;
  for (const Setting& setting : all_settings()) {
    const double value = setting.get(settings);
    if (value == setting.get({})) continue;
    out.raw(setting.name,
            setting.choices.empty() ? setting.format(value) : json_string(setting.format(value)));
  }
  return out;
}

}  // namespace

std::string scene_text(const Scene& scene) {
  const Scene usual;
  Object out(",\n  ");
  out.name("format", scene_format).add("version", scene_version).add("name", scene.name);
  out.add("description", scene.description, usual.description).add("gravity", scene.gravity);
  out.child("solver",
            Object()
                .add("velocity_iterations", scene.velocity_iterations, usual.velocity_iterations)
                .add("position_iterations", scene.position_iterations, usual.position_iterations)
                .add("sleep", scene.sleep, usual.sleep));
  out.child("bounds", Object()
                          .add("width", scene.bounds.size.x)
                          .add("height", scene.bounds.size.y)
                          .child("material", material_object(scene.bounds.material)));
  out.list("bodies", scene.bodies, body_text, true)
      .list("joints", scene.joints, joint_text, true)
      .list("actors", scene.actors, actor_text, true);
  if (const auto& crowd = scene.crowd) {
    out.child("crowd", Object()
                           .add("capacity", crowd->capacity)
                           .child("material", material_object(crowd->material))
                           .list("shapes", crowd->shapes, shape_text));
  }
  if (const auto& foam = scene.foam) {
    out.child("foam", Object()
                          .add("cell", foam->cell)
                          .add("unattended_casters", foam->unattended_casters, 0)
                          .list("strokes", foam->strokes, foam_edit_json, true));
  }
  return fmt::format("{{\n  {}\n}}\n",
                     out.child("settings", settings_object(scene.settings)).members());
}

}  // namespace looplab
