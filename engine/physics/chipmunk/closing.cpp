#include "engine/physics/chipmunk/closing.hpp"

#include <set>
#include <span>

namespace looplab::physics::chipmunk {
namespace {

/// A body, and the velocity that it gets back at the end.
struct End {
  cpBody* body;
  cpVect velocity;
  cpFloat spin;
};

std::vector<End> ends_of(std::span<const OwnedConstraint> constraints) {
  std::vector<End> ends;
  std::set<cpBody*> listed;
  for (const OwnedConstraint& constraint : constraints) {
    for (cpBody* body : {constraint->a, constraint->b}) {
      if (listed.insert(body).second) ends.push_back({body, body->v, body->w});
    }
  }
  return ends;
}

/// Gives the bodies the velocities that would close every gap in one second.
void solve_from_rest(std::span<const OwnedConstraint> constraints, std::span<const End> ends) {
  constexpr int iterations = 20;
  for (const End& end : ends) {
    end.body->v = cpvzero;
    end.body->w = 0;
  }
  for (const OwnedConstraint& constraint : constraints) {
    constraint->errorBias = 0;  // the share of a gap that is left after a second
    constraint->klass->preStep(constraint.get(), 1);
  }
  for (int i = 0; i < iterations; ++i) {
    for (const OwnedConstraint& constraint : constraints)
      constraint->klass->applyImpulse(constraint.get(), 1);
  }
}

/// False if they have nowhere left to go.
bool move_by_velocities(std::span<const End> ends) {
  constexpr cpFloat settled = 1e-8;       // in metres or radians
  constexpr cpFloat largest_turn = 0.25;  // the solver takes each arc for a straight line
  cpFloat motion = 0;
  cpFloat turn = largest_turn;
  for (const End& end : ends) {
    motion += cpvlength(end.body->v) + std::abs(end.body->w);
    turn = std::max(turn, std::abs(end.body->w));
  }
  if (!std::isfinite(motion) || motion < settled) return false;
  const cpFloat share = largest_turn / turn;
  for (const End& end : ends) {
    if (!Solid::of(end.body).dynamic()) continue;
    end.body->p = cpvadd(end.body->p, cpvmult(end.body->v, share));
    cpBodySetAngle(end.body, end.body->a + end.body->w * share);
  }
  return true;
}

}  // namespace

std::vector<Solid*> close_gaps(
    const std::function<std::vector<OwnedConstraint>()>& make_constraints) {
  const std::vector<End> ends = ends_of(make_constraints());
  // Joints that contradict each other may never settle, so the work is limited.
  const std::size_t rounds = 50 + 40'000 / (ends.size() + 1);
  for (std::size_t round = 0; round < rounds; ++round) {
    solve_from_rest(make_constraints(), ends);  // a used one remembers its impulse
    if (!move_by_velocities(ends)) break;
  }

  std::vector<Solid*> moved;
  for (const End& end : ends) {
    end.body->v = end.velocity;
    end.body->w = end.spin;
    if (Solid::of(end.body).dynamic()) moved.push_back(&Solid::of(end.body));
  }
  return moved;
}

}  // namespace looplab::physics::chipmunk
