// Counts the pairs of shapes that an engine would have to keep track of, which are those whose
// bounding boxes overlap. Private to engine/physics.
#pragma once

#include <cstdint>

#include "engine/physics/world.hpp"

namespace looplab::physics {

class PairTally {
 public:
  /// Whether that many shapes are worth counting.
  static bool could_be_too_many(std::int64_t shapes) {
    return shapes * (shapes - 1) / 2 > most_pairs;
  }

  /// Each pair is added twice, once from each shape. Ten that cannot collide, such as of static
  /// shapes, count as one: an engine only lists those, and makes no contact.
  void add_half(bool can_collide) { twentieths_ += can_collide ? 10 : 1; }
  void add(std::int64_t pairs, bool can_collide) { twentieths_ += pairs * (can_collide ? 20 : 2); }
  bool too_many() const { return twentieths_ > std::int64_t{most_pairs} * 20; }

 private:
  std::int64_t twentieths_ = 0;
};

}  // namespace looplab::physics
