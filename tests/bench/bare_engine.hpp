// A physics engine with nothing of Looplab around it, as the baseline of a step.
#pragma once

#include <memory>

#include "engine/physics/backend.hpp"
#include "engine/sim/snapshot.hpp"

namespace looplab::bench {

/// It has the crowd of a snapshot, in the same places and with the same solver options.
class BareEngine {
 public:
  static constexpr float step_s = 1.0F / 60;

  BareEngine() = default;
  BareEngine(const BareEngine&) = delete;
  BareEngine& operator=(const BareEngine&) = delete;
  virtual ~BareEngine() = default;

  virtual void step() = 0;

  /// Twice the kinetic energy.
  virtual double energy() const = 0;
  virtual void scale_velocities(float factor) = 0;
  virtual int count_inside(const Bounds& bounds) const = 0;
};

inline const Shape& shape_of(const BodyView& body, const Snapshot& world) {
  return world.geometry->forms[body.form][0];
}

std::unique_ptr<BareEngine> make_bare_box2d(const Snapshot& start);
std::unique_ptr<BareEngine> make_bare_chipmunk(const Snapshot& start);

}  // namespace looplab::bench
