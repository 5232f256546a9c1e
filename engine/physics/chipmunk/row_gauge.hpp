// Notices bodies that come one after another along a row. Chipmunk's tree never balances itself, so
// it gains a level for each of them, and a step then takes quadratic time.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/physics/chipmunk/values.hpp"

namespace looplab::physics::chipmunk {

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

}  // namespace looplab::physics::chipmunk
