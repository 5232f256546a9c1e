#include "engine/physics/chipmunk/broad_phase.hpp"

#include <algorithm>
#include <utility>

namespace looplab::physics::chipmunk {
namespace {

constexpr int most_swept_shapes = 1500;
constexpr float long_step_s = 1.0F / 55;
/// A change costs about as much as a step, so steps of mixed lengths stay with the sweep.
constexpr int short_steps_before_the_tree = 60;

cpBB box_of(void* shape) { return static_cast<cpShape*>(shape)->bb; }
cpVect velocity_of(void* shape) { return static_cast<cpShape*>(shape)->body->v; }

void move_shapes(cpSpatialIndex* from, cpSpatialIndex* to) {
  const auto insert = [](void* shape, void* index) {
    cpSpatialIndexInsert(static_cast<cpSpatialIndex*>(index), shape,
                         static_cast<cpShape*>(shape)->hashid);
  };
  cpSpatialIndexEach(from, insert, to);
  cpSpatialIndexFree(from);
}

}  // namespace

void BroadPhase::before_step(float seconds) {
  short_steps_ =
      seconds > long_step_s ? 0 : std::min(short_steps_ + 1, short_steps_before_the_tree);
  const bool steps_are_long =
      sweeps_ ? short_steps_ < short_steps_before_the_tree : short_steps_ == 0;
  use(steps_are_long && has_few_shapes());
}

void BroadPhase::before_adding_a_shape() { use(sweeps_ && has_few_shapes()); }

bool BroadPhase::has_few_shapes() const {
  return cpSpatialIndexCount(space_.dynamicShapes) <= most_swept_shapes;
}

// The index of the shapes that stand still is tied to the other, so both are made anew.
void BroadPhase::use(bool sweep) {
  if (std::exchange(sweeps_, sweep) == sweep) return;
  cpSpatialIndex* still = cpBBTreeNew(box_of, nullptr);
  cpSpatialIndex* moving = sweep ? cpSweep1DNew(box_of, still) : cpBBTreeNew(box_of, still);
  if (!sweep) cpBBTreeSetVelocityFunc(moving, velocity_of);
  move_shapes(std::exchange(space_.staticShapes, still), still);
  move_shapes(std::exchange(space_.dynamicShapes, moving), moving);
}

}  // namespace looplab::physics::chipmunk
