// A scene as it was authored: plain values, already checked. Never changed once it is shared.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/scene/actor_spec.hpp"
#include "engine/scene/foam_spec.hpp"
#include "engine/scene/game_spec.hpp"
#include "engine/scene/joint_spec.hpp"
#include "engine/scene/shape.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

struct Material {
  float density = 1;  ///< kg/m²
  float friction = 0.2F;
  float restitution = 0;
  float restitution_threshold = 1;  ///< m/s; slower impacts do not bounce
  friend bool operator==(const Material&, const Material&) = default;
};

enum class BodyType { dynamic, fixed, kinematic };
inline constexpr std::array<std::string_view, 3> body_type_names{"dynamic", "static", "kinematic"};

struct BodySpec {
  BodyType type = BodyType::dynamic;
  Pose pose;
  Vec2 velocity;
  float spin = 0;  ///< rad/s
  bool bullet = false;
  Material material;
  std::vector<Shape> shapes;
  int id = 0;  ///< from 1; unique in its scene, and the same through every edit
  std::optional<std::uint32_t> colour;  ///< 0xRRGGBB
  Layers layers = first_layer;
  std::optional<SensorSpec> sensor;
  std::vector<ThrusterSpec> thrusters;

  friend bool operator==(const BodySpec&, const BodySpec&) = default;
};

/// A walled box centred on the origin.
struct Bounds {
  Vec2 size{28, 15.75F};  ///< inside the walls
  float wall = 0;         ///< thickness; 0 is a line
  Material material;

  Vec2 outer_half() const { return size * 0.5F + Vec2{wall, wall}; }

  /// A point in a wall, or exactly on its outer face, is still inside.
  bool contains(Vec2 point) const {
    return std::abs(point.x) <= outer_half().x && std::abs(point.y) <= outer_half().y;
  }

  /// The nearest point to `point` that is at least `margin` from the walls.
  Vec2 clamp(Vec2 point, float margin) const {
    const float x = std::max(size.x / 2 - margin, 0.0F);
    const float y = std::max(size.y / 2 - margin, 0.0F);
    return {std::clamp(point.x, -x, x), std::clamp(point.y, -y, y)};
  }

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// Many alike bodies, whose number and speed are the `objects` and `speed` settings.
struct CrowdSpec {
  std::vector<Shape> shapes;  ///< each body has one of these, in turn
  Material material;
  int capacity = 1080;  ///< with more bodies than this, the bounds grow to keep the density
  friend bool operator==(const CrowdSpec&, const CrowdSpec&) = default;
};

struct Scene {
  std::string name = "Untitled";
  std::string description;
  Vec2 gravity{0, -10};
  int velocity_iterations = 8;
  int position_iterations = 3;
  bool sleep = true;
  Bounds bounds;
  std::vector<BodySpec> bodies;
  std::optional<CrowdSpec> crowd;
  std::vector<ActorSpec> actors;
  /// What a run of this scene starts from; flags and controls go on top.
  Settings settings;
  /// The text that it was read from, which a recording carries.
  std::string source;

  std::optional<FoamSpec> foam;
  std::vector<JointSpec> joints;
  std::optional<CameraSpec> camera;

  friend bool operator==(const Scene&, const Scene&) = default;
};

/// The scene, to start from these settings. What describes one computer or one run is left out.
inline Scene with_settings(Scene scene, const Settings& settings) {
  scene.settings = settings;
  scene.settings.clock = ClockKind::real;
  scene.settings.load = nullptr;
  scene.settings.main_factor = scene.settings.sim_factor = 0;
  scene.settings.multiply_ns = scene.settings.reference_step_ms = 0;
  return scene;
}

/// The `casters` of a run with no window, where nobody else would change the foam.
inline int unattended_casters(const Scene& scene) {
  return std::max(scene.settings.casters, scene.foam ? scene.foam->unattended_casters : 0);
}

/// From a body's id to its place in Scene::bodies.
using BodyIndex = std::unordered_map<int, std::size_t>;

inline BodyIndex index_by_id(const Scene& scene) {
  BodyIndex index(scene.bodies.size());
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) index[scene.bodies[i].id] = i;
  return index;
}

}  // namespace looplab
