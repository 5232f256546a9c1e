// Puts constraints into a space, and takes them out in constant time.
//
// To remove one, Chipmunk searches the space's list and recurses down the lists of both its bodies,
// of which the world's may hold every joint. The order of those lists decides the order of solving,
// and so whether a recording replays. They are left exactly as Chipmunk would leave them.
#pragma once

#include "engine/physics/chipmunk/solid.hpp"

namespace looplab::physics::chipmunk {

/// It must not move while it is in a space, as the constraint's user data points to it.
struct Part {
  explicit Part(OwnedConstraint made) : constraint(std::move(made)) {}
  static Part& of(const cpConstraint* constraint) {
    return *static_cast<Part*>(constraint->userData);
  }

  cpConstraint* get() const { return constraint.get(); }

  OwnedConstraint constraint;
  float damping = 0;  ///< of a spring, as the scene gives it
  int place = 0;      ///< where it was last seen in the space's list
  // What comes before it in the list of each of its bodies.
  cpConstraint* before_on_a = nullptr;
  cpConstraint* before_on_b = nullptr;
};

/// Every constraint of the space must come and go through this.
class Constraints {
 public:
  void add(cpSpace& space, Part& part);
  void remove(Part& part);

 private:
  void remove_from(cpArray& list, const Part& part);

  /// Chipmunk adds to the end of the list as bodies wake, so only those from here on need to be
  /// looked at again. It reorders the rest only in a step, as bodies fall asleep.
  int seen_ = 0;
};

/// Takes as long as the body with fewer joints needs, however many the other has.
bool joint_forbids_collision(const cpBody& one, const cpBody& other);

}  // namespace looplab::physics::chipmunk
