// A world's joints, by their ids in the scene. Private to engine/physics.
#pragma once

#include <box2d/box2d.h>

#include <map>

#include "engine/physics/rules.hpp"
#include "engine/scene/joint_spec.hpp"

namespace looplab {

class Joints {
 public:
  explicit Joints(b2World& world, Rules rules = Rules::current) : world_(world), rules_(rules) {}

  /// Replaces any joint with the same id.
  void create(const JointSpec& spec, b2Body& body, b2Body& base);
  void destroy(int id);
  /// Before the body is destroyed, since Box2D then frees its joints.
  void forget(const b2Body& body);

  /// Before each step.
  void apply_plain_forces() const;
  /// In joules.
  double spring_energy() const;

 private:
  struct Spring {
    JointSpec spec;
    b2Body* body;
    b2Body* base;
  };

  b2World& world_;
  Rules rules_;
  std::map<int, b2Joint*> natives_;
  std::map<int, Spring> springs_;
};

}  // namespace looplab
