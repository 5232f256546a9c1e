// Our joints as those of Box2D 2.4, by their ids in the scene.
#pragma once

#include <box2d/box2d.h>

#include <map>

#include "engine/physics/rules.hpp"
#include "engine/scene/joint_spec.hpp"

namespace looplab::physics {

class Box2dJoints {
 public:
  Box2dJoints(b2World& world, Rules rules) : world_(world), rules_(rules) {}

  void create(const JointSpec& spec, b2Body& body, b2Body& base);
  void destroy(int id);
  const b2Joint& native(int id) const { return *natives_.at(id); }

  /// Before each step.
  void apply_plain_forces() const;

 private:
  struct Spring {
    JointSpec spec;
    b2Body* body;
    b2Body* base;
  };

  b2World& world_;
  Rules rules_;
  std::map<int, b2Joint*> natives_;
  std::map<int, Spring> plain_springs_;
};

}  // namespace looplab::physics
