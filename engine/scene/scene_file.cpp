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

Circle read_circle(const Json& object) {
  Circle circle{read_float(object.at("circle"), 0.01, largest_m)};
  read(object, "centre", circle.centre, largest_m);
  // Box2D finds the inertia about the centre by subtracting two floats that would be nearly equal.
  if (length(circle.centre) > 100 * circle.radius)
    object.fail(
        "the circle is tiny for its distance from the body's origin; move the body instead");
  return circle;
}

/// More than one for a polygon that has to be split.
std::vector<Shape> read_shape(const Json& object) {
  object.allow_keys({"circle", "centre", "box", "polygon"});
  const bool has_centre = object.find("centre") != nullptr;
  if (object.members().size() != (has_centre ? 2 : 1))
    object.fail("a shape is one of circle, box or polygon");
  if (object.find("circle") != nullptr) return {read_circle(object)};
  if (has_centre) object.at("centre").fail("only a circle has a centre");
  const Json& value = object.members().front();
  constexpr double smallest = 0.01;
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
    std::vector<Shape> parts{make_box({0.5F, 0.5F})};
    shape.attempt([&] { parts = read_shape(shape); });
    for (Shape& part : parts) shapes.push_back(std::move(part));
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
  object.attempt("colour", [&](const Json& colour) { body.colour = read_colour(colour); });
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

void read_bodies(const Json& list, Scene& scene) {
  std::unordered_set<int> ids;
  std::size_t sensors = 0;
  for (const Json& object : list.items(0, most_bodies)) {
    // One with a mistake keeps its id, so that the joints that name it have none.
    BodySpec& body = scene.bodies.emplace_back();
    if (!object.attempt([&] { body = read_body(object, scene.bounds); }))
      body.shapes = {make_box({0.5F, 0.5F})};
    object.attempt([&] { body.id = read_id(object, scene.bodies.size(), ids); });
    if (body.sensor && ++sensors > SensorSpec::most_in_a_scene)
      object.fail(fmt::format("more than the limit of {} sensors", SensorSpec::most_in_a_scene));
  }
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
  document.attempt("solver", [&](const Json& solver) {
    solver.allow_keys({"velocity_iterations", "position_iterations", "sleep"});
    read(solver, "velocity_iterations", scene.velocity_iterations, 1, 100);
    read(solver, "position_iterations", scene.position_iterations, 1, 100);
    read(solver, "sleep", scene.sleep);
  });
  const auto is_sound = [&](std::string_view key, const auto& read_it) {
    const std::size_t earlier = document.mistakes_so_far();
    document.attempt(key, read_it);
    return document.mistakes_so_far() == earlier;
  };
  // A mistake in the bounds or the bodies must not make the parts that rest on them seem wrong.
  const bool has_bounds =
      is_sound("bounds", [&](const Json& it) { scene.bounds = read_bounds(it); });
  if (!has_bounds) scene.bounds.size = Vec2{4, 4} * static_cast<float>(largest_m);
  const bool has_bodies = is_sound("bodies", [&](const Json& it) { read_bodies(it, scene); });
  const bool has_ids = has_bodies || !scene.bodies.empty();
  if (has_ids)
    document.attempt("joints", [&](const Json& it) { scene.joints = read_joints(it, scene); });
  document.attempt("crowd", [&](const Json& it) { scene.crowd = read_crowd(it, scene.bounds); });
  if (has_bodies)
    document.attempt("actors", [&](const Json& it) { scene.actors = read_actors(it, scene); });
  if (has_bounds)
    document.attempt("foam",
                     [&](const Json& it) { scene.foam = read_foam(it, scene.bounds.size); });
  if (has_ids)
    document.attempt("camera", [&](const Json& it) { scene.camera = read_camera(it, scene); });
  document.attempt("settings", [&](const Json& it) { read_settings(it, scene.settings); });
  return scene;
}

std::shared_ptr<const Scene> checked(const Scene& scene) {
  return std::make_shared<const Scene>(read_own_text(scene_text(scene), read_scene));
}

std::shared_ptr<const Scene> read_embedded_scene(const Json& object) {
  const std::size_t earlier = object.mistakes_so_far();
  const Scene scene = read_scene(object);
  if (object.mistakes_so_far() > earlier) return load_scene("contact");  // to read on with
  try {
    // A recording holds a scene's `source`, which must not be the text of the whole document.
    return checked(scene);
  } catch (const Error& problem) {
    object.fail(problem.what());
  }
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
