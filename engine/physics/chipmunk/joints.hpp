// Our joints as Chipmunk's constraints, by their ids in the scene. Most take several.
#pragma once

#include <map>
#include <set>

#include "engine/physics/backend.hpp"
#include "engine/physics/chipmunk/constraints.hpp"

namespace looplab::physics::chipmunk {

class Joints {
 public:
  Joints(Rules rules, Constraints& constraints) : rules_(rules), constraints_(constraints) {}

  void create(const JointSpec& spec, Solid& body, Solid& base);
  void destroy(int id);
  /// See Backend::close_joints. Returns the solids that it has moved.
  std::vector<Solid*> close(std::span<const int> ids);
  JointImpulse impulse(int id) const;
  /// Gives the joints of one solid to another, which is in the space too.
  void hand_over(const Solid& from, Solid& to);

 private:
  struct Joint {
    JointSpec spec;
    Solid* body;
    Solid* base;
    std::vector<Part> parts;
  };

  Rules rules_;
  Constraints& constraints_;
  /// The solver passes over all constraints many times in a step. From the heap, those that were
  /// made anew would soon lie scattered, and each would miss the cache.
  Memory memory_;
  std::map<int, Joint> joints_;
  std::set<std::pair<const Solid*, int>> ends_;  ///< each body with the id of each of its joints
};

}  // namespace looplab::physics::chipmunk
