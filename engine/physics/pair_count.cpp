#include "engine/physics/pair_count.hpp"

namespace looplab {
namespace {

/// Counts tenths of a pair, from each of its two shapes.
struct PairCounter final : b2QueryCallback {
  static constexpr std::int64_t per_pair = 20;

  bool ReportFixture(b2Fixture* other) override {
    if (other == fixture) return true;
    const b2Body* a = fixture->GetBody();
    const b2Body* b = other->GetBody();
    const bool can_collide =
        a != b && (a->GetType() == b2_dynamicBody || b->GetType() == b2_dynamicBody);
    count += can_collide ? per_pair / 2 : 1;
    return true;
  }

  const b2Fixture* fixture = nullptr;
  std::int64_t count = 0;
};

}  // namespace

bool has_more_pairs_than(const b2World& world, std::int64_t limit) {
  const std::int64_t shapes = world.GetProxyCount();
  if (shapes * (shapes - 1) / 2 <= limit) return false;

  PairCounter counter;
  for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    for (counter.fixture = body->GetFixtureList(); counter.fixture != nullptr;
         counter.fixture = counter.fixture->GetNext()) {
      const b2AABB& box = counter.fixture->GetAABB(0);
      const b2Vec2 margin(b2_aabbExtension, b2_aabbExtension);
      world.QueryAABB(&counter, {box.lowerBound - margin, box.upperBound + margin});
      if (counter.count > limit * PairCounter::per_pair) return true;
    }
  }
  return false;
}

}  // namespace looplab
