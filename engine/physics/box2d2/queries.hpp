// Questions about the shapes and contacts of a Box2D 2.4 world. Backend says what each answers.
#pragma once

#include <box2d/box2d.h>

#include <vector>

#include "engine/physics/backend.hpp"

namespace looplab::physics::box2d {

void add_contact_points(const b2World& world, std::vector<ContactPoint>& points);
std::vector<Touch> touches_of(b2Body& body);
std::vector<PointImpulse> contact_impulses(const b2Body& body);
bool presses_on_something(const b2Body& body);
float deepest_overlap(b2Body& body);
int count_overlaps(const b2World& world, const Shape& shape, Pose pose);
bool has_too_many_pairs(const b2World& world);
/// Within a step, where Box2D pairs boxes that it has stretched along their motion.
bool is_making_too_many_pairs(const b2World& world);

}  // namespace looplab::physics::box2d
