// Which inputs a scene answers to.
#pragma once

#include "engine/scene/scene.hpp"

namespace looplab {

struct BoundInputs {
  InputSet all;
  /// Those of kicks and jumps, which act when they go down. The others act while they are held.
  InputSet triggers;
};

inline BoundInputs bound_inputs(const Scene& scene) {
  BoundInputs bound;
  for (const JointSpec& joint : scene.joints) {
    if (joint.motor) bound.all |= joint.binding.inputs();
  }
  for (const BodySpec& body : scene.bodies) {
    for (const ThrusterSpec& thruster : body.thrusters) {
      bound.all |= thruster.binding.inputs();
      if (thruster.kind != ThrusterKind::push) bound.triggers |= thruster.binding.inputs();
    }
  }
  return bound;
}

inline bool can_be_played(const Scene& scene) { return bound_inputs(scene).all.any(); }

}  // namespace looplab
