// Questions about the shapes and contacts of a Box2D 3 world. Backend says what each answers.
#pragma once

#include <vector>

#include "engine/physics/backend.hpp"
#include "engine/physics/box2d3/values.hpp"

namespace looplab::physics::box2d {

using Solids = std::vector<Solid*>;

std::vector<b2ShapeId> shapes_of(const Solid& solid);
int count_overlaps(b2WorldId world, const Shape& shape, Pose pose);
bool has_too_many_pairs(b2WorldId world, const Solids& solids);

/// Box2D 3 finds its contacts at the start of a step, so these are from before the last one.
class ContactQueries {
 public:
  void add_contact_points(const Solids& solids, std::vector<ContactPoint>& points);
  /// `after_teleport`: it checks that each contact still holds.
  std::vector<Touch> touches_of(const Solid& solid, bool after_teleport);
  /// Those of the last sub-step, as if all had been like it.
  std::vector<PointImpulse> impulses_on(const Solid& solid, int sub_steps);
  bool presses_on_something(const Solid& solid);
  float deepest_overlap(const Solid& solid);

 private:
  /// Calls `visit` with each point of each of its contacts.
  template <class Visit>
  void each_point(const Solid& solid, Visit visit);

  std::vector<b2ContactData> contacts_;  ///< only grows
};

}  // namespace looplab::physics::box2d
