// Our values as Box2D's. Private to engine/physics.
#pragma once

#include <box2d/box2d.h>

#include <array>

#include "engine/scene/scene.hpp"

namespace looplab {

inline b2Vec2 to_box2d(Vec2 v) { return {v.x, v.y}; }
inline Vec2 from_box2d(b2Vec2 v) { return {v.x, v.y}; }

inline b2BodyType to_box2d(BodyType type) {
  if (type == BodyType::dynamic) return b2_dynamicBody;
  return type == BodyType::kinematic ? b2_kinematicBody : b2_staticBody;
}

/// Calls `use` with the shape as a b2Shape, which lives only for that call.
template <class Use>
void with_box2d_shape(const Shape& shape, Use use) {
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    b2CircleShape converted;
    converted.m_radius = circle->radius;
    use(converted);
    return;
  }
  const std::vector<Vec2>& points = std::get<Polygon>(shape).points;
  std::array<b2Vec2, Polygon::most_points> corners{};
  for (std::size_t i = 0; i < points.size(); ++i) corners.at(i) = to_box2d(points[i]);
  b2PolygonShape converted;
  converted.Set(corners.data(), static_cast<int>(points.size()));
  use(converted);
}

inline b2Fixture& add_fixture(b2Body& body, const b2Shape& shape, const Material& material) {
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.density = material.density;
  fixture.friction = material.friction;
  fixture.restitution = material.restitution;
  fixture.restitutionThreshold = material.restitution_threshold;
  return *body.CreateFixture(&fixture);
}

}  // namespace looplab
