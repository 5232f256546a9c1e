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

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include "engine/physics/chipmunk/values.hpp"
#include "engine/physics/rules.hpp"

namespace looplab::physics::chipmunk {

// Counts the pairs among boxes that overlap or touch, without visiting each pair.

/// Exact. It sorts the boxes, which costs a good part of a step.
std::int64_t count_pairs(std::span<const cpBB> boxes);

/// Never less than `count_pairs`, and cheap enough for every step: the pairs that share a cell of a
/// grid. `cells` is only room to work in.
std::int64_t most_pairs_among(std::span<const cpBB> boxes, std::vector<int>& cells);

/// Notices bodies that come one after another along a row. Chipmunk's tree never balances itself,
/// so it gains a level for each of them, and a step then takes quadratic time.
class RowGauge {
 public:
  void add(const cpBody& body) {
    if (std::exchange(last_, &body) == &body) return;
    extend(along_x_, body.p.x - place_.x);
    extend(along_y_, body.p.y - place_.y);
    place_ = body.p;
  }

  /// How often the latest bodies have lain further the same way, with none that went back.
  int length() const { return std::max(std::abs(along_x_), std::abs(along_y_)); }

 private:
  /// A run's sign is its direction.
  static void extend(int& run, cpFloat by) {
    if (by > 0) run = std::max(run, 0) + 1;
    if (by < 0) run = std::min(run, 0) - 1;
  }

  const cpBody* last_ = nullptr;
  cpVect place_{};
  int along_x_ = 0;
  int along_y_ = 0;
};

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
