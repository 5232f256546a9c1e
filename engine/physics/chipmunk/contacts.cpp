#include "engine/physics/chipmunk/contacts.hpp"

namespace looplab::physics::chipmunk {
namespace {

/// Of the point that closes fastest.
float approach_of(const cpArbiter& arbiter) {
  cpFloat fastest = -INFINITY;
  for (int i = 0; i < arbiter.count; ++i) {
    const cpContact& point = arbiter.contacts[i];
    fastest = std::max(fastest, -normal_relative_velocity(arbiter.body_a, arbiter.body_b, point.r1,
                                                          point.r2, arbiter.n));
  }
  return static_cast<float>(fastest);
}

/// Chipmunk's segments have two sides. As in Box2D, a body whose centre is behind a one-sided edge
/// passes through it.
bool is_behind(const cpBody* body, const cpShape* edge) {
  if (!Solid::of(edge->body).one_sided) return false;
  const cpVect from = cpSegmentShapeGetA(edge);
  return cpvcross(cpvsub(cpSegmentShapeGetB(edge), from), cpvsub(body->p, from)) > 0;
}

cpBool before_solving(cpArbiter* arbiter, cpSpace* /*space*/, void* log) {
  const Solid& a = Solid::of(arbiter->body_a);
  const Solid& b = Solid::of(arbiter->body_b);
  if (!a.dynamic() && !b.dynamic()) return cpFalse;
  if (is_behind(&a.body, arbiter->b) || is_behind(&b.body, arbiter->a)) return cpFalse;

  // Chipmunk would multiply the two frictions and the two restitutions, and has no threshold.
  const Material mix = mixed(a.material, b.material);
  const bool too_slow = mix.restitution > 0 && mix.restitution_threshold > 0 &&
                        approach_of(*arbiter) <= mix.restitution_threshold;
  arbiter->u = mix.friction;
  arbiter->e = too_slow ? 0 : mix.restitution;

  if (arbiter->state == CP_ARBITER_STATE_FIRST_COLLISION) {
    static_cast<ContactLog*>(log)->add({a.id, b.id}, mix, [arbiter] {
      return Impact{from_chipmunk(arbiter->n), approach_of(*arbiter)};
    });
  }
  return cpTrue;
}

}  // namespace

// cpSpaceAddDefaultCollisionHandler would also turn on a search for wildcard handlers, in every
// contact of every step.
void handle_contacts(cpSpace& space, ContactLog& log) {
  space.defaultHandler.preSolveFunc = before_solving;
  space.defaultHandler.userData = &log;
}

}  // namespace looplab::physics::chipmunk
