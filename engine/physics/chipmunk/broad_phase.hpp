// Chooses among Chipmunk's ways to find shapes that may touch, and keeps them within the limit on
// pairs.
//
// Its tree is the default. That has to re-insert each shape that has moved far, so its cost grows
// with the length of a step. Its sweep sorts all shapes along x in every step, at a cost that grows
// faster with their number. For a thousand shapes in steps of 1/20 s, the sweep saves a sixth.
//
// The tree widens each box by a tenth of a second's motion, and stores every pair of those that
// overlap. Fast bodies can so fill memory without coming near each other, and then get a tree of
// tight boxes. Chipmunk cannot be stopped once it is pairing, so the pairs are counted beforehand.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/physics/chipmunk/row_gauge.hpp"
#include "engine/physics/rules.hpp"

namespace looplab::physics::chipmunk {

class BroadPhase {
 public:
  BroadPhase(cpSpace& space, Rules rules);
  BroadPhase(const BroadPhase&) = delete;
  BroadPhase& operator=(const BroadPhase&) = delete;
  ~BroadPhase();

  void before_step(float seconds);
  /// Also for one that is in the space, and will be put in again. Its box is up to date.
  void before_inserting(cpShape& shape);

  /// Whether too many shapes overlapped when they were last counted. A step then finds no contacts.
  bool overflowed() const { return overflowed_; }
  /// After an overflow, when shapes may have been moved apart or removed.
  void count_again();

 private:
  enum class Way { tree, tight_tree, sweep };

  /// Stands in the space for `moving_`, as that is the only way to get between the moving of the
  /// bodies and their pairing.
  struct Front : cpSpatialIndex {
    BroadPhase* owner;
    cpSpatialIndexClass calls;
  };

  static BroadPhase& behind(cpSpatialIndex* front) { return *static_cast<Front*>(front)->owner; }
  template <auto Call, class Result, class... Arguments>
  static Result pass_on(cpSpatialIndex* front, Arguments... arguments);
  void find_pairs(cpSpatialIndexQueryFunc collide, void* space);

  /// Of a shape that is about to enter either index.
  void watch_for_a_row(void* shape);

  bool has_few_shapes() const;
  bool could_be_too_many() const;
  /// Of the boxes that `way` would pair now. Exact only above the limit.
  std::int64_t pairs_by(Way way);
  bool too_many_overlap() const;
  /// True if the index had more pairs than the limit, whether or not they can collide.
  bool keep_within_limit();
  void use_a_tree();
  void use(Way way, bool shuffled = false);

  cpSpace& space_;
  /// Older recordings depend on the order of contacts, which each way round a bad case changes.
  bool avoids_bad_cases_;
  cpSpatialIndex* moving_;
  Front front_{};
  Way way_ = Way::tree;
  int short_steps_ = 0;         ///< in a row
  int tight_steps_ = 0;         ///< with the tight tree
  std::int64_t new_pairs_ = 0;  ///< from insertions, since all were counted
  bool overflowed_ = false;
  RowGauge row_;
  bool had_long_row_ = false;  ///< since shapes were last paired
  // Kept so that a step need not allocate.
  std::vector<cpBB> boxes_;
  std::vector<int> cells_;
};

}  // namespace looplab::physics::chipmunk
