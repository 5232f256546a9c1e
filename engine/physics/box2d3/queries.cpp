#include "engine/physics/box2d3/queries.hpp"

#include "engine/physics/pair_tally.hpp"

namespace looplab::physics::box2d {
namespace {

bool is_dynamic(const Solid& solid) { return b2Body_GetType(solid.native) == b2_dynamicBody; }

template <class Visit>
bool visit_shape(b2ShapeId shape, void* visit) {
  (*static_cast<Visit*>(visit))(shape);
  return true;
}

/// Goes back and forth between two convex shapes, which leads to where they are nearest.
bool still_touch(const b2ContactData& contact, b2Vec2 on_b) {
  constexpr float touching_m = 0.03F;
  for (int pass = 0; pass < 8; ++pass) {
    const b2Vec2 on_a = b2Shape_GetClosestPoint(contact.shapeIdA, on_b);
    on_b = b2Shape_GetClosestPoint(contact.shapeIdB, on_a);
    if (b2Distance(on_a, on_b) < touching_m) return true;
  }
  return false;
}

}  // namespace

std::vector<b2ShapeId> shapes_of(const Solid& solid) {
  std::vector<b2ShapeId> shapes(b2Body_GetShapeCount(solid.native));
  b2Body_GetShapes(solid.native, shapes.data(), static_cast<int>(shapes.size()));
  return shapes;
}

int count_overlaps(b2WorldId world, const Shape& shape, Pose pose) {
  const b2ShapeProxy probe = proxy_of(shape, pose);
  int count = 0;
  auto add = [&](b2ShapeId other) { count += Solid::of(other).id ? 1 : 0; };
  b2QueryFilter filter = b2DefaultQueryFilter();
  filter.maskBits = CollisionFilter::first_layer_bit;
  b2World_OverlapShape(world, &probe, filter, visit_shape<decltype(add)>, &add);
  return count;
}

bool has_too_many_pairs(b2WorldId world, const Solids& solids) {
  if (!PairTally::could_be_too_many(b2World_GetCounters(world).shapeCount)) return false;
  PairTally tally;
  for (const Solid* solid : solids) {
    for (const b2ShapeId own : shapes_of(*solid)) {
      auto add = [&](b2ShapeId shape) {
        const Solid& other = Solid::of(shape);
        if (shape.index1 != own.index1)
          tally.add_half(&other != solid && (is_dynamic(*solid) || is_dynamic(other)));
      };
      b2World_OverlapAABB(world, b2Shape_GetAABB(own), b2DefaultQueryFilter(),
                          visit_shape<decltype(add)>, &add);
      if (tally.too_many()) return true;
    }
  }
  return false;
}

template <class Visit>
void ContactQueries::each_point(const Solid& solid, Visit visit) {
  const int most = b2Body_GetContactCapacity(solid.native);
  if (std::ssize(contacts_) < most) contacts_.resize(most);
  const int count = b2Body_GetContactData(solid.native, contacts_.data(), most);
  for (const b2ContactData& contact : std::span(contacts_).first(count)) {
    for (int i = 0; i < contact.manifold.pointCount; ++i)
      visit(contact, contact.manifold.points[i]);
  }
}

void ContactQueries::add_contact_points(const Solids& solids, std::vector<ContactPoint>& points) {
  for (const Solid* solid : solids) {
    if (!is_dynamic(*solid)) continue;
    each_point(*solid, [&](const b2ContactData& contact, const b2ManifoldPoint& point) {
      // Two dynamic bodies both list it.
      const Solid& first = Solid::of(contact.shapeIdA);
      if (&first == solid || !is_dynamic(first))
        points.push_back({from_box2d(point.point), from_box2d(contact.manifold.normal)});
    });
  }
}

std::vector<Touch> ContactQueries::touches_of(const Solid& solid, bool after_teleport) {
  std::vector<Touch> touches;
  each_point(solid, [&](const b2ContactData& contact, const b2ManifoldPoint& point) {
    if (after_teleport && !still_touch(contact, point.point)) return;
    const bool is_first = &Solid::of(contact.shapeIdA) == &solid;
    // The point is carried along with the body, which may have moved far in the step.
    const Vec2 arm = from_box2d(is_first ? point.anchorA : point.anchorB);
    touches.push_back({Solid::of(is_first ? contact.shapeIdB : contact.shapeIdA).id,
                       from_box2d(b2Body_GetWorldCenterOfMass(solid.native)) + arm,
                       from_box2d(contact.manifold.normal) * (is_first ? -1.0F : 1.0F)});
  });
  return touches;
}

std::vector<PointImpulse> ContactQueries::impulses_on(const Solid& solid, int sub_steps) {
  std::vector<PointImpulse> impulses;
  each_point(solid, [&](const b2ContactData& contact, const b2ManifoldPoint& point) {
    const auto times =
        static_cast<float>(&Solid::of(contact.shapeIdB) == &solid ? sub_steps : -sub_steps);
    const Vec2 parts{point.normalImpulse, -point.tangentImpulse};
    impulses.push_back(
        {from_box2d(point.point), rotate(parts, from_box2d(contact.manifold.normal)) * times});
  });
  return impulses;
}

bool ContactQueries::presses_on_something(const Solid& solid) {
  bool presses = false;
  each_point(solid, [&](const b2ContactData& /*contact*/, const b2ManifoldPoint& point) {
    presses = presses || point.normalImpulse > 0;
  });
  return presses;
}

float ContactQueries::deepest_overlap(const Solid& solid) {
  float deepest = 0;
  each_point(solid, [&](const b2ContactData& /*contact*/, const b2ManifoldPoint& point) {
    deepest = std::max(deepest, -point.separation);
  });
  return deepest;
}

}  // namespace looplab::physics::box2d
