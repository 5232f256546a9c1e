#include "engine/physics/box2d2/queries.hpp"

#include <functional>

#include "engine/physics/box2d2/values.hpp"
#include "engine/physics/pair_tally.hpp"

namespace looplab::physics::box2d {
namespace {

template <class Visit>
void each_fixture_near(const b2World& world, const b2AABB& box, Visit visit) {
  struct Callback final : b2QueryCallback {
    explicit Callback(Visit& each) : visit(each) {}
    bool ReportFixture(b2Fixture* fixture) override {
      visit(fixture);
      return true;
    }
    Visit& visit;
  } callback(visit);
  world.QueryAABB(&callback, box);
}

/// Box2D puts a skin of 1 cm around polygons and edges, which is not drawn.
float drawn_radius(const b2Fixture& fixture) {
  return fixture.GetType() == b2Shape::e_circle ? fixture.GetShape()->m_radius : 0;
}

/// Calls `visit` with each point at which the body touches something. A contact's own manifold is
/// from before the step, and so lacks any overlap that the step made.
template <class Visit>
void each_point_now(b2Body& body, Visit visit) {
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    const b2Fixture& a = *edge->contact->GetFixtureA();
    const b2Fixture& b = *edge->contact->GetFixtureB();
    const b2Transform& place_a = a.GetBody()->GetTransform();
    const b2Transform& place_b = b.GetBody()->GetTransform();
    b2Manifold now{};
    edge->contact->Evaluate(&now, place_a, place_b);
    if (now.pointCount == 0) continue;
    b2WorldManifold found{};
    found.Initialize(&now, place_a, drawn_radius(a), place_b, drawn_radius(b));
    for (int i = 0; i < now.pointCount; ++i) visit(*edge->contact, found, i);
  }
}

}  // namespace

void add_contact_points(const b2World& world, std::vector<ContactPoint>& points) {
  for (const b2Contact* contact = world.GetContactList(); contact != nullptr;
       contact = contact->GetNext()) {
    if (!contact->IsTouching()) continue;
    b2WorldManifold manifold{};
    contact->GetWorldManifold(&manifold);
    for (int i = 0; i < contact->GetManifold()->pointCount; ++i)
      points.push_back({from_box2d(manifold.points[i]), from_box2d(manifold.normal)});
  }
}

std::vector<PointImpulse> contact_impulses(const b2Body& body) {
  std::vector<PointImpulse> impulses;
  for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    const b2Manifold& solved = *edge->contact->GetManifold();
    b2WorldManifold found{};
    edge->contact->GetWorldManifold(&found);
    const float sign = edge->contact->GetFixtureB()->GetBody() == &body ? 1 : -1;
    for (int i = 0; i < solved.pointCount; ++i) {
      const Vec2 parts{solved.points[i].normalImpulse, -solved.points[i].tangentImpulse};
      impulses.push_back(
          {from_box2d(found.points[i]), rotate(parts, from_box2d(found.normal)) * sign});
    }
  }
  return impulses;
}

bool presses_on_something(const b2Body& body) {
  for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    const b2Manifold& manifold = *edge->contact->GetManifold();
    for (int i = 0; i < manifold.pointCount; ++i) {
      if (manifold.points[i].normalImpulse > 0) return true;
    }
  }
  return false;
}

float deepest_overlap(b2Body& body) {
  float deepest = 0;
  each_point_now(body, [&](b2Contact& /*contact*/, const b2WorldManifold& found, int i) {
    deepest = std::max(deepest, -found.separations[i]);
  });
  return deepest;
}

std::vector<Touch> touches_of(b2Body& body) {
  std::vector<Touch> touches;
  each_point_now(body, [&](b2Contact& contact, const b2WorldManifold& found, int i) {
    const bool is_first = contact.GetFixtureA()->GetBody() == &body;
    touches.push_back({id_of(is_first ? contact.GetFixtureB() : contact.GetFixtureA()),
                       from_box2d(found.points[i]),
                       from_box2d(is_first ? -found.normal : found.normal)});
  });
  return touches;
}

int count_overlaps(const b2World& world, const Shape& shape, Pose pose) {
  const b2Transform place(to_box2d(pose.position), b2Rot(pose.angle));
  int count = 0;
  with_box2d_shape(shape, [&](const b2Shape& probe) {
    b2AABB around{};
    probe.ComputeAABB(&around, place, 0);
    each_fixture_near(world, around, [&](b2Fixture* other) {
      if ((other->GetFilterData().categoryBits & CollisionFilter::first_layer_bit) == 0) return;
      const b2Transform& there = other->GetBody()->GetTransform();
      if (id_of(other) && b2TestOverlap(&probe, 0, other->GetShape(), 0, place, there)) ++count;
    });
  });
  return count;
}

bool is_making_too_many_pairs(const b2World& world) {
  const b2BroadPhase& tree = world.GetContactManager().m_broadPhase;
  struct Visitor {
    // NOLINTNEXTLINE(readability-identifier-naming): Box2D calls it by this name
    bool QueryCallback(int32 proxy) const { return visit(proxy); }
    std::function<bool(int32)> visit;
  };
  const auto body_of = [&](int32 proxy) {
    return static_cast<b2FixtureProxy*>(tree.GetUserData(proxy))->fixture->GetBody();
  };
  PairTally tally;
  Visitor each_shape{[&](int32 own) {
    const b2Body* a = body_of(own);
    Visitor each_neighbour{[&](int32 other) {
      const b2Body* b = body_of(other);
      if (other != own)
        tally.add_half(a != b &&
                       (a->GetType() == b2_dynamicBody || b->GetType() == b2_dynamicBody));
      return true;
    }};
    tree.Query(&each_neighbour, tree.GetFatAABB(own));
    return !tally.too_many();
  }};
  tree.Query(&each_shape, {{-b2_maxFloat, -b2_maxFloat}, {b2_maxFloat, b2_maxFloat}});
  return tally.too_many();
}

bool has_too_many_pairs(const b2World& world) {
  if (!PairTally::could_be_too_many(world.GetProxyCount())) return false;
  PairTally tally;
  const b2Vec2 margin(b2_aabbExtension, b2_aabbExtension);
  for (const b2Body* a = world.GetBodyList(); a != nullptr; a = a->GetNext()) {
    for (const b2Fixture* own = a->GetFixtureList(); own != nullptr; own = own->GetNext()) {
      const b2AABB& box = own->GetAABB(0);
      each_fixture_near(
          world, {box.lowerBound - margin, box.upperBound + margin}, [&](const b2Fixture* other) {
            const b2Body* b = other->GetBody();
            const bool moves = a->GetType() == b2_dynamicBody || b->GetType() == b2_dynamicBody;
            if (other != own) tally.add_half(a != b && moves);
          });
      if (tally.too_many()) return true;
    }
  }
  return false;
}

}  // namespace looplab::physics::box2d
