#include "engine/physics/sleep.hpp"

namespace looplab {
namespace {

bool slower_than(const b2Body& body, float m_s, float rad_s) {
  return body.GetLinearVelocity().LengthSquared() <= m_s * m_s &&
         b2Abs(body.GetAngularVelocity()) <= rad_s;
}

bool drives(const b2Joint& joint) {
  if (const auto* hinge = dynamic_cast<const b2RevoluteJoint*>(&joint))
    return hinge->IsMotorEnabled() && hinge->GetMotorSpeed() != 0;
  if (const auto* slider = dynamic_cast<const b2PrismaticJoint*>(&joint))
    return slider->IsMotorEnabled() && slider->GetMotorSpeed() != 0;
  return false;
}

bool is_driven(const b2Body& body) {
  for (const b2JointEdge* edge = body.GetJointList(); edge != nullptr; edge = edge->next) {
    if (drives(*edge->joint)) return true;
  }
  return false;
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

bool may_sleep(const b2Body& body, float dt) {
  const bool still = slower_than(body, 0, 0);
  const bool fast = !slower_than(body, b2_linearSleepTolerance, b2_angularSleepTolerance);
  // Neither can fall asleep wrongly within this step, and the next will ask again.
  if (fast && dt < b2_timeToSleep) return true;
  if (is_driven(body)) return false;
  if (still && dt < b2_timeToSleep) return true;

  if (body.GetType() != b2_dynamicBody) return still;
  const bool has_weight = body.GetWorld()->GetGravity().LengthSquared() > 0;
  if (has_weight && presses_on_something(body)) return true;
  // What hangs from a joint is never quite still.
  constexpr float tremor = 1e-4F;
  if (body.GetJointList() != nullptr) return slower_than(body, tremor, tremor);
  return still && !has_weight;
}

}  // namespace

void allow_sleep_only_at_rest(b2Body& body, float dt) {
  if (body.IsAwake()) body.SetSleepingAllowed(may_sleep(body, dt));
}

}  // namespace looplab
