// Collects what Box2D reports during a step, when the world is locked. Private to engine/physics.
#pragma once

#include <vector>

#include "engine/physics/box2d_values.hpp"
#include "engine/physics/world.hpp"

namespace looplab {

// A body's id rides in the user data of its fixtures, which Box2D has just read when it reports a
// contact. Walls keep the default of 0, which is no id.
static_assert(sizeof(std::uintptr_t) >= sizeof(BodyId));
inline std::uintptr_t pack(BodyId id) { return std::uintptr_t{id.generation} << 32 | id.index; }
inline BodyId id_of(b2Fixture* fixture) {
  const std::uintptr_t packed = fixture->GetUserData().pointer;
  return {static_cast<std::uint32_t>(packed), static_cast<std::uint32_t>(packed >> 32)};
}

/// Whether a contact that is just beginning would bounce but for the restitution threshold. Under
/// gravity the threshold has a job, which is to let bodies come to rest. So there it counts only a
/// sideways impact that should have lost next to nothing.
inline bool fails_to_bounce(b2Contact& contact) {
  if (contact.GetRestitution() == 0 || contact.GetRestitutionThreshold() == 0) return false;
  const b2Body& a = *contact.GetFixtureA()->GetBody();
  const b2Body& b = *contact.GetFixtureB()->GetBody();
  const b2Vec2 gravity = a.GetWorld()->GetGravity();
  if (gravity.LengthSquared() > 0 && contact.GetRestitution() < 0.9F) return false;
  b2WorldManifold manifold{};
  contact.GetWorldManifold(&manifold);
  if (b2Abs(b2Dot(gravity, manifold.normal)) > 0.01F * gravity.Length()) return false;

  constexpr float noticeable_m_s = 0.05F;
  const float approach = b2Dot(a.GetLinearVelocityFromWorldPoint(manifold.points[0]) -
                                   b.GetLinearVelocityFromWorldPoint(manifold.points[0]),
                               manifold.normal);
  return approach * contact.GetRestitution() > noticeable_m_s &&
         approach <= contact.GetRestitutionThreshold();
}

struct ContactList final : b2ContactListener {
  void BeginContact(b2Contact* contact) override {
    const Contact pair{id_of(contact->GetFixtureA()), id_of(contact->GetFixtureB())};
    if (pair.a && pair.b) begun.push_back(pair);
    if (fails_to_bounce(*contact)) ++unbounced;
  }

  std::vector<Contact> begun;
  int unbounced = 0;
};

}  // namespace looplab
