// Chooses the faster of two of Chipmunk's ways to find shapes that may touch.
//
// Its tree is the default. That has to re-insert each shape that has moved far, so its cost grows
// with the length of a step. Its sweep sorts all shapes along x in every step, at a cost that grows
// faster with their number. For a thousand shapes in steps of 1/20 s, the sweep saves a sixth.
#pragma once

#include "engine/physics/chipmunk/values.hpp"

namespace looplab::physics::chipmunk {

class BroadPhase {
 public:
  explicit BroadPhase(cpSpace& space) : space_(space) {}

  void before_step(float seconds);
  void before_adding_a_shape();

 private:
  bool has_few_shapes() const;
  void use(bool sweep);

  cpSpace& space_;
  bool sweeps_ = false;
  int short_steps_ = 0;  ///< in a row
};

}  // namespace looplab::physics::chipmunk
