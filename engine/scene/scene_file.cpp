#include "engine/scene/scene_file.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "engine/core/error.hpp"
#include "engine/core/json_object.hpp"
#include "engine/scene/convex_parts.hpp"
#include "engine/scene/scene_values.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

constexpr std::size_t most_bodies = 50'000;
constexpr std::size_t most_shapes = 64;

Material read_material(const Json& owner) {
  Material material;
  if (const Json* object = owner.find("material")) {
    object->allow_keys({"density", "friction", "restitution", "restitution_threshold"});
    read(*object, "density", material.density, 0.001, 100'000);
    read(*object, "friction", material.friction, 0, 100);
    read(*object, "restitution", material.restitution, 0, 1);
    read(*object, "restitution_threshold", material.restitution_threshold, 0, fastest);
  }
  return material;
}

/// More than one for a polygon that has to be split.
std::vector<Shape> read_shape(const Json& object) {
  object.allow_keys({"circle", "box", "polygon"});
  if (object.members().size() != 1) object.fail("a shape is one of circle, box or polygon");
  const Json& value = object.members().front();
  constexpr double smallest = 0.01;
  if (value.key() == "circle") return {Circle{read_float(value, smallest, largest_m)}};
  if (value.key() == "box") return {make_box(read_pair(value, smallest, largest_m))};

  std::vector<Vec2> points;
  for (const Json& point : value.items(0, Json::most_values)) {
    points.push_back(read_pair(point, -largest_m, largest_m));
  }
  try {
    const std::vector<Polygon> parts = convex_parts(std::move(points));
    return {parts.begin(), parts.end()};
  } catch (const Error& problem) {
    value.fail(problem.what());
  }
}

std::uint32_t read_colour(const Json& value) {
  const std::string& text = value.string();
  std::uint32_t colour = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, colour, 16).ptr != end) {
    value.fail(R"(expected a colour such as "#56b4e9")");
  }
  return colour;
}

std::vector<Shape> read_shapes(const Json& owner) {
  const Json* list = owner.find("shapes");
  if (list == nullptr) return {make_box({0.5F, 0.5F})};
  std::vector<Shape> shapes;
  for (const Json& shape : list->items(1, most_shapes)) {
    for (Shape& part : read_shape(shape)) shapes.push_back(std::move(part));
    if (shapes.size() > most_shapes)
      shape.fail(fmt::format("split into convex parts, this makes more than the limit of {} shapes",
                             most_shapes));
  }
  return shapes;
}

BodySpec read_body(const Json& object, const Bounds& bounds) {
  object.allow_keys({"id", "colour", "type", "position", "angle", "velocity", "spin", "bullet",
                     "material", "shapes", "layers", "sensor", "thrusters"});
  BodySpec body;
  read(object, "type", body.type, body_type_names);
  if (const Json* colour = object.find("colour")) body.colour = read_colour(*colour);
  read(object, "position", body.pose.position, largest_m);
  read(object, "angle", body.pose.angle, -largest_angle, largest_angle);
  read(object, "velocity", body.velocity, fastest);
  read(object, "spin", body.spin, -fastest, fastest);
  read(object, "bullet", body.bullet);
  body.material = read_material(object);
  body.shapes = read_shapes(object);
  read_game_parts(object, body);
  if (body.type == BodyType::dynamic && !bounds.contains(body.pose.position)) {
    object.at("position")
        .fail(fmt::format("the body starts outside the bounds of {} by {} m", bounds.size.x,
                          bounds.size.y));
  }
  return body;
}

Bounds read_bounds(const Json& object) {
  object.allow_keys({"width", "height", "material"});
  Bounds bounds;
  read(object, "width", bounds.size.x, 1, largest_m);
  read(object, "height", bounds.size.y, 1, largest_m);
  bounds.material = read_material(object);
  return bounds;
}

CrowdSpec read_crowd(const Json& object, const Bounds& bounds) {
  object.allow_keys({"shapes", "material", "capacity"});
  CrowdSpec crowd{read_shapes(object), read_material(object)};

  // Bodies that start on top of each other make contacts by the million.
  float widest = 0;
  for (const Shape& shape : crowd.shapes) widest = std::max(widest, 1.5F * reach(shape));
  const double room = std::floor(bounds.size.x / widest) * std::floor(bounds.size.y / widest);
  if (room < 1) object.fail("the crowd's shapes do not fit in the bounds");
  const int most = static_cast<int>(std::min(room, 20'000.0));
  crowd.capacity = std::min(crowd.capacity, most);
  read(object, "capacity", crowd.capacity, 1, most);
  return crowd;
}

}  // namespace

Scene read_scene(const Json& document) {
  document.expect_format(scene_format, scene_version);
  document.allow_keys({"format", "version", "name", "description", "gravity", "solver", "bounds",
                       "bodies", "joints", "crowd", "actors", "foam", "camera", "settings"});
  Scene scene{.source = document.source_text()};
  read(document, "name", scene.name);
  read(document, "description", scene.description);
  read(document, "gravity", scene.gravity, fastest);
  if (const Json* solver = document.find("solver")) {
    solver->allow_keys({"velocity_iterations", "position_iterations", "sleep"});
    read(*solver, "velocity_iterations", scene.velocity_iterations, 1, 100);
    read(*solver, "position_iterations", scene.position_iterations, 1, 100);
    read(*solver, "sleep", scene.sleep);
  }
  if (const Json* bounds = document.find("bounds")) scene.bounds = read_bounds(*bounds);
  if (const Json* bodies = document.find("bodies")) {
    std::unordered_set<int> ids;
    std::size_t sensors = 0;
    for (const Json& body : bodies->items(0, most_bodies)) {
      scene.bodies.push_back(read_body(body, scene.bounds));
      scene.bodies.back().id = read_id(body, scene.bodies.size(), ids);
      if (scene.bodies.back().sensor && ++sensors > SensorSpec::most_in_a_scene)
        body.fail(fmt::format("more than the limit of {} sensors", SensorSpec::most_in_a_scene));
    }
  }
  if (const Json* joints = document.find("joints")) scene.joints = read_joints(*joints, scene);
  if (const Json* crowd = document.find("crowd")) scene.crowd = read_crowd(*crowd, scene.bounds);
  if (const Json* actors = document.find("actors")) scene.actors = read_actors(*actors, scene);
  if (const Json* foam = document.find("foam")) scene.foam = read_foam(*foam, scene.bounds.size);
  if (const Json* camera = document.find("camera")) scene.camera = read_camera(*camera, scene);
  if (const Json* settings = document.find("settings")) read_settings(*settings, scene.settings);
  return scene;
}

std::shared_ptr<const Scene> checked(const Scene& scene) {
  return std::make_shared<const Scene>(read_own_text(scene_text(scene), read_scene));
}

std::string scene_name_from(const std::string& name, const std::filesystem::path& folder) {
  if (name.find_first_of("/\\.") == std::string::npos) return name;
  if (name.starts_with("//") || name.starts_with(R"(\\)")) return name;  // on a Windows server
  std::string path = name;
  if (std::error_code unknown; !std::filesystem::exists(folder / name, unknown))
    std::ranges::replace(path, '\\', '/');
  return (folder / path).string();
}

std::shared_ptr<const Scene> load_scene(const std::string& name) {
  SourceText source = built_in_or_file("scene", name);
  if (source.text.starts_with(R"({"format":"looplab-recording")")) {
    throw Error(ErrorCode::bad_file,
                name + " is a recording, not a scene; use `looplab replay` or --replay");
  }
  return std::make_shared<const Scene>(read_scene(Json::parse(std::move(source))));
}

}  // namespace looplab
