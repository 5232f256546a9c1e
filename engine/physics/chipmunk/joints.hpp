// Our joints as Chipmunk's constraints, by their ids in the scene. Most take several.
#pragma once

#include <map>

#include "engine/physics/backend.hpp"
#include "engine/physics/chipmunk/solid.hpp"

namespace looplab::physics::chipmunk {

class Joints {
 public:
  explicit Joints(Rules rules) : rules_(rules) {}

  void create(const JointSpec& spec, Solid& body, Solid& base);
  void destroy(int id);
  /// See Backend::close_joints. Returns the solids that it has moved.
  std::vector<Solid*> close(std::span<const int> ids) const;
  JointImpulse impulse(int id) const;
  /// Gives the joints of one solid to another, which is in the space too.
  void hand_over(const Solid& from, Solid& to);

 private:
  struct Joint {
    JointSpec spec;
    Solid* body;
    Solid* base;
    std::vector<OwnedConstraint> parts;
  };

  Rules rules_;
  std::map<int, Joint> joints_;
};

}  // namespace looplab::physics::chipmunk
