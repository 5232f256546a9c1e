// A Chipmunk space that any number of solids can enter and leave in a reasonable time.
//
// Chipmunk pairs a shape with its neighbours as soon as it is added, so a heap of overlapping
// bodies could use up all memory before anything refused it. And it searches all contacts for each
// shape that is removed, which makes thinning out a crowd quadratic.
#pragma once

#include <deque>

#include "engine/physics/chipmunk/broad_phase.hpp"
#include "engine/physics/chipmunk/solid.hpp"
#include "engine/physics/pair_tally.hpp"

namespace looplab::physics::chipmunk {

class Space {
 public:
  explicit Space(Rules rules);
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  ~Space();

  cpSpace* get() const { return space_.get(); }

  /// Adds a solid, or notes that it was put somewhere else. It must last until it is removed, or
  /// the space is gone. With too many pairs, its shapes wait outside.
  void place(Solid& solid);
  /// It has no constraints.
  void remove(Solid::Owned solid);

  void step(float seconds);

  bool has_too_many_pairs();
  int pairs_in_last_step() const;
  /// With the shapes of bodies. `probe` is not in the space.
  int count_overlaps(cpShape& probe);

 private:
  void admit_waiting(bool whatever_the_pairs);
  void tally_pairs(const cpShape& shape, int times);
  void free_removed();

  std::deque<Solid*> waiting_;
  PairTally new_pairs_;  ///< since the last step
  std::vector<Solid::Owned> removed_;
  std::unique_ptr<cpSpace, Freeing<cpSpaceFree>> space_;  // after the solids, which its end reads
  BroadPhase broad_phase_;
};

}  // namespace looplab::physics::chipmunk
