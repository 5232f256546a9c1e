// Our values as those of Box2D 3.1.
#pragma once

#include <box2d/box2d.h>

#include <array>
#include <span>

#include "engine/physics/body.hpp"
#include "engine/scene/scene.hpp"

namespace looplab::physics::box2d {

inline constexpr float whole_turn = 2 * std::numbers::pi_v<float>;

/// For contacts and joints. Box2D 3 lowers it to what its sub-steps can bear, which at 60 steps a
/// second is its default. With the default itself, shorter steps would make nothing firmer.
inline constexpr float stiffest_hz = 1e5F;

inline b2Vec2 to_box2d(Vec2 v) { return {v.x, v.y}; }
inline Vec2 from_box2d(b2Vec2 v) { return {v.x, v.y}; }

/// b2MakeRot is off by up to a tenth of a degree.
inline b2Rot rotation_of(float angle) { return {std::cos(angle), std::sin(angle)}; }

inline b2BodyType to_box2d(BodyType type) {
  if (type == BodyType::dynamic) return b2_dynamicBody;
  return type == BodyType::kinematic ? b2_kinematicBody : b2_staticBody;
}

/// Box2D 3 welds points that are 2 cm apart, and a scene may have them at 1 cm. So the polygon is
/// made larger, and then shrunk.
inline b2Polygon to_box2d(const Polygon& polygon) {
  constexpr float scale = 8;
  std::array<b2Vec2, Polygon::most_points> corners{};
  for (std::size_t i = 0; i < polygon.points.size(); ++i)
    corners.at(i) = to_box2d(polygon.points[i] * scale);
  const b2Hull hull = b2ComputeHull(corners.data(), static_cast<int>(polygon.points.size()));
  b2Polygon made = b2MakePolygon(&hull, 0);
  for (b2Vec2& corner : made.vertices) corner = b2MulSV(1 / scale, corner);
  made.centroid = b2MulSV(1 / scale, made.centroid);
  return made;
}

inline b2ShapeProxy proxy_of(const Shape& shape, Pose pose = {}) {
  const b2Vec2 position = to_box2d(pose.position);
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    const b2Vec2 centre = to_box2d(pose.to_world(circle->centre));
    return b2MakeProxy(&centre, 1, circle->radius);
  }
  const b2Polygon polygon = to_box2d(std::get<Polygon>(shape));
  return b2MakeOffsetProxy(polygon.vertices, polygon.count, 0, position, rotation_of(pose.angle));
}

inline b2ShapeDef shape_definition(const Material& material) {
  b2ShapeDef definition = b2DefaultShapeDef();
  definition.density = material.density;
  definition.material.friction = material.friction;
  definition.material.restitution = material.restitution;
  return definition;
}

inline void add_shape(b2BodyId body, const b2ShapeDef& definition, const Shape& shape) {
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    const b2Circle made{to_box2d(circle->centre), circle->radius};
    b2CreateCircleShape(body, &definition, &made);
  } else {
    const b2Polygon made = to_box2d(std::get<Polygon>(shape));
    b2CreatePolygonShape(body, &definition, &made);
  }
}

/// A body, the walls or a part of the ground. It is the user data of the body and of its shapes,
/// and never moves in memory.
struct Solid {
  static Solid& of(b2ShapeId shape) { return *static_cast<Solid*>(b2Shape_GetUserData(shape)); }

  /// Its state, from the world's list.
  const Body& in(std::span<const Body> bodies) const {
    static constexpr Body at_rest{};
    return id ? bodies[at] : at_rest;
  }

  b2BodyId native = b2_nullBodyId;
  BodyId id;  ///< none for walls and ground
  std::size_t at = 0;
  Material material;
  Vec2 local_centre;
  Vec2 velocity_gained;  ///< in its last step
  b2Rot rotation = b2Rot_identity;
  double angle = 0;  ///< of that, with its whole turns
  bool may_sleep = true;
};

}  // namespace looplab::physics::box2d
