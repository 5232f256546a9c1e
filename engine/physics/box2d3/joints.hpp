// Our joints as those of Box2D 3, by their ids in the scene.
#pragma once

#include <map>

#include "engine/physics/box2d3/values.hpp"

namespace looplab::physics::box2d {

class Joints {
 public:
  void create(b2WorldId world, const JointSpec& spec, const Solid& body, const Solid& base);
  void destroy(int id);
  b2JointId native(int id) const { return joints_.at(id).native; }

  /// Where the dynamic ends of those joints must be for them to be closed. `scratch` is an empty
  /// world, in which that is tried out.
  std::map<std::size_t, Pose> closed_poses(b2WorldId scratch, std::span<const int> ids) const;

  /// Before each step, for what Box2D 3 cannot be told once and for all.
  void prepare(std::span<const Body> bodies, float seconds) const;

 private:
  struct Joint {
    JointSpec spec;
    const Solid* body;
    const Solid* base;
    b2JointId native;
  };

  std::map<int, Joint> joints_;
};

}  // namespace looplab::physics::box2d
