// What one frame shows.
#pragma once

#include "engine/sim/snapshot.hpp"

namespace looplab {

struct Picture {
  const Snapshot* snapshot = nullptr;

  Pose pose_of(const BodyView& body) const { return body.pose; }

  /// The simulated time that it depicts.
  Seconds depicted() const { return snapshot->simulated; }
};

}  // namespace looplab
