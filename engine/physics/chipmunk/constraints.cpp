#include "engine/physics/chipmunk/constraints.hpp"

#include <algorithm>
#include <utility>

namespace looplab::physics::chipmunk {
namespace {

cpConstraint*& link_before(cpConstraint* constraint, const cpBody* body) {
  Part& part = Part::of(constraint);
  return constraint->a == body ? part.before_on_a : part.before_on_b;
}

cpConstraint*& link_after(cpConstraint* constraint, const cpBody* body) {
  return constraint->a == body ? constraint->next_a : constraint->next_b;
}

}  // namespace

void Constraints::add(cpSpace& space, Part& part) {
  cpConstraint* added = part.get();
  added->userData = &part;
  cpSpaceAddConstraint(&space, added);
  part.place = space.constraints->num - 1;
  for (const cpBody* body : {added->a, added->b}) {
    if (cpConstraint* after = link_after(added, body)) link_before(after, body) = added;
  }
}

void Constraints::remove(Part& part) {
  cpConstraint* gone = part.get();
  // The space does not list the constraints of sleeping bodies.
  for (cpBody* body : {gone->a, gone->b}) cpBodyActivate(body);
  remove_from(*std::exchange(gone->space, nullptr)->constraints, part);
  for (cpBody* body : {gone->a, gone->b}) {
    cpConstraint* before = link_before(gone, body);
    cpConstraint* after = link_after(gone, body);
    (before != nullptr ? link_after(before, body) : body->constraintList) = after;
    if (after != nullptr) link_before(after, body) = before;
  }
}

void Constraints::remove_from(cpArray& list, const Part& part) {
  const auto part_at = [&](int place) -> Part& {
    return Part::of(static_cast<cpConstraint*>(list.arr[place]));
  };
  const auto found = [&] { return part.place < list.num && list.arr[part.place] == part.get(); };
  for (const int first : {seen_, 0}) {
    if (found()) break;
    for (int place = first; place < list.num; ++place) part_at(place).place = place;
    seen_ = list.num;
  }
  if (!found()) return;
  --list.num;
  part_at(list.num).place = part.place;
  list.arr[part.place] = list.arr[list.num];
  seen_ = std::min(seen_, list.num);
}

bool joint_forbids_collision(const cpBody& one, const cpBody& other) {
  const auto forbids = [&](const cpConstraint& joint) {
    return joint.collideBodies == 0 && (joint.a == &one || joint.b == &one) &&
           (joint.a == &other || joint.b == &other);
  };
  // Such a joint is in both lists, so the end of either settles it.
  cpConstraint* own = one.constraintList;
  cpConstraint* others = other.constraintList;
  while (own != nullptr && others != nullptr) {
    if (forbids(*own) || forbids(*others)) return true;
    own = link_after(own, &one);
    others = link_after(others, &other);
  }
  return false;
}

}  // namespace looplab::physics::chipmunk
