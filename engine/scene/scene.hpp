// A scene as it was authored: plain values, already checked. Never changed once it is shared.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "engine/scene/actor_spec.hpp"
#include "engine/scene/shape.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

struct Material {
  float density = 1;  ///< kg/m²
  float friction = 0.2F;
  float restitution = 0;
  float restitution_threshold = 1;  ///< m/s; slower impacts do not bounce
};

enum class BodyType { dynamic, fixed, kinematic };

struct BodySpec {
  BodyType type = BodyType::dynamic;
  Pose pose;
  Vec2 velocity;
  float spin = 0;  ///< rad/s
  bool bullet = false;
  Material material;
  std::vector<Shape> shapes;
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
};

/// Many alike bodies, whose number and speed are the `objects` and `speed` settings.
struct CrowdSpec {
  std::vector<Shape> shapes;  ///< each body has one of these, in turn
  Material material;
  int capacity = 1080;  ///< with more bodies than this, the bounds grow to keep the density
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
};

}  // namespace looplab
