// The bindings, thrusters, sensors, layers and camera of a scene file.
#include <fmt/core.h>

#include "engine/core/wording.hpp"
#include "engine/scene/scene_edits.hpp"
#include "engine/scene/scene_values.hpp"

namespace looplab {
namespace {

/// A list, or one value that stands for a list of it.
std::span<const Json> one_or_more(const Json& value, std::size_t most) {
  return value.type() == Json::Type::array ? value.items(0, most) : std::span(&value, 1);
}

InputSet read_inputs(const Json& object, std::string_view key) {
  InputSet inputs;
  const Json* list = object.find(key);
  if (list == nullptr) return inputs;
  for (const Json& name : one_or_more(*list, input_names.size())) {
    const std::string typed = name.as_typed();  // a digit's key may lack its quotes
    const auto found = std::ranges::find(input_names, tidy(typed), tidy);
    if (found == input_names.end()) {
      name.fail(fmt::format(
          "{} is no key or button; {}", in_quotes(typed),
          advice_for(typed, input_names, R"(write one such as "A", "Left", "Space" or "Pad A")")));
    }
    inputs.set(found - input_names.begin());
  }
  return inputs;
}

ThrusterSpec read_thruster(const Json& object) {
  object.allow_keys({"type", "anchor", "direction", "turns_with_body", "strength", "speed",
                     "forward", "back", "released"});
  ThrusterSpec thruster;
  read(object, "type", thruster.kind, thruster_kind_names);
  read(object, "anchor", thruster.anchor, 2 * largest_m);
  read(object, "direction", thruster.direction, -2 * largest_angle, 2 * largest_angle);
  read(object, "turns_with_body", thruster.turns_with_body);
  read(object, "strength", thruster.strength, 0, strongest);
  read(object, "speed", thruster.speed, 0, fastest);
  thruster.binding = read_binding(object);
  return thruster;
}

SensorSpec read_sensor(const Json& object) {
  constexpr std::size_t longest_name = 100;
  constexpr int most_points = 1'000'000;
  object.allow_keys({"name", "points", "returns", "once"});
  SensorSpec sensor;
  read(object, "name", sensor.name);
  if (sensor.name.size() > longest_name)
    object.at("name").fail(fmt::format("this is longer than the limit of {} bytes", longest_name));
  read(object, "points", sensor.points, -most_points, most_points);
  read(object, "returns", sensor.returns);
  read(object, "once", sensor.once);
  return sensor;
}

}  // namespace

Binding read_binding(const Json& object) {
  Binding binding{read_inputs(object, "forward"), read_inputs(object, "back")};
  each_input(binding.forward & binding.back, [&](Input both) {
    object.at("back").fail(
        fmt::format("{} cannot drive both forward and back", in_quotes(input_names.at(both))));
  });
  read(object, "released", binding.released, when_released_names);
  return binding;
}

void read_game_parts(const Json& object, BodySpec& body) {
  if (const Json* layers = object.find("layers")) {
    body.layers.reset();
    for (const Json& layer : one_or_more(*layers, body.layers.size()))
      body.layers.set(layer.integer(1, static_cast<int>(body.layers.size())) - 1);
  }
  if (const Json* sensor = object.find("sensor")) body.sensor = read_sensor(*sensor);
  if (const Json* thrusters = object.find("thrusters")) {
    for (const Json& thruster : thrusters->items(0, ThrusterSpec::most_on_a_body))
      body.thrusters.push_back(read_thruster(thruster));
  }
}

CameraSpec read_camera(const Json& object, const Scene& scene) {
  object.allow_keys({"follow", "height"});
  CameraSpec camera{object.at("follow").integer(1, largest_id)};
  if (find_body(scene, camera.follow) == nullptr) object.at("follow").fail("no body has this id");
  read(object, "height", camera.height, 1, largest_m);
  return camera;
}

}  // namespace looplab
