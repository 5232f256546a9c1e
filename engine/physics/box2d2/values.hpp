// Our values as those of Box2D 2.4.
#pragma once

#include <box2d/box2d.h>

#include <array>

#include "engine/physics/body.hpp"
#include "engine/scene/scene.hpp"

namespace looplab::physics {

inline b2Vec2 to_box2d(Vec2 v) { return {v.x, v.y}; }
inline Vec2 from_box2d(b2Vec2 v) { return {v.x, v.y}; }

inline b2BodyType to_box2d(BodyType type) {
  if (type == BodyType::dynamic) return b2_dynamicBody;
  return type == BodyType::kinematic ? b2_kinematicBody : b2_staticBody;
}

inline void copy_motion(const b2Body& from, Body& to) {
  to.pose = {from_box2d(from.GetPosition()), from.GetAngle()};
  to.centre = from_box2d(from.GetWorldCenter());
  to.velocity = from_box2d(from.GetLinearVelocity());
  to.spin = from.GetAngularVelocity();
  to.asleep = !from.IsAwake() && to.dynamic();
}

/// Calls `use` with the shape as a b2Shape, which lives only for that call.
template <class Use>
void with_box2d_shape(const Shape& shape, Use use) {
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    b2CircleShape converted;
    converted.m_radius = circle->radius;
    converted.m_p = to_box2d(circle->centre);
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

inline b2Fixture& add_fixture(b2Body& body, const b2Shape& shape, const Material& material,
                              const b2Filter& filter = {}) {
  b2FixtureDef fixture;
  fixture.filter = filter;
  fixture.shape = &shape;
  fixture.density = material.density;
  fixture.friction = material.friction;
  fixture.restitution = material.restitution;
  fixture.restitutionThreshold = material.restitution_threshold;
  return *body.CreateFixture(&fixture);
}

// A body's id rides in the user data of its fixtures and itself, which Box2D has just read when it
// reports a contact. Each may have only 32 bits. Walls keep the default of 0, which is no id.
inline void set_id(b2Fixture& fixture, BodyId id) {
  fixture.GetUserData().pointer = id.index;
  fixture.GetBody()->GetUserData().pointer = id.generation;
}
inline BodyId id_of(b2Fixture* fixture) {
  return {static_cast<std::uint32_t>(fixture->GetUserData().pointer),
          static_cast<std::uint32_t>(fixture->GetBody()->GetUserData().pointer)};
}

}  // namespace looplab::physics
