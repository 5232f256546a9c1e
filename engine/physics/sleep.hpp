// Which bodies may fall asleep. Private to engine/physics.
//
// An engine stops any body that has been slow for half a second. That is meant for one that has
// come to rest on something, but it also freezes a slow motor, a slow drift and the start of a slow
// fall.
#pragma once

#include "engine/physics/body.hpp"

namespace looplab::physics {

// Box2D 2.4's limits, which the other engines are given too.
inline constexpr float sleep_speed_m_s = 0.01F;
inline constexpr float sleep_spin = 2 * degree;
inline constexpr float time_to_sleep_s = 0.5F;

struct Surroundings {
  bool has_weight = false;
  bool has_joint = false;
  bool has_running_motor = false;
};

/// Before a step of `dt` seconds. `presses` says whether the body presses on something.
template <class Presses>
bool may_sleep(const Body& body, Surroundings around, float dt, Presses presses) {
  const auto slower_than = [&](float m_s, float rad_s) {
    return dot(body.velocity, body.velocity) <= m_s * m_s && std::abs(body.spin) <= rad_s;
  };
  // Some engines judge a spin by how fast it moves the body's mass.
  constexpr float slow_squared = sleep_speed_m_s * sleep_speed_m_s;
  const bool fast = !slower_than(sleep_speed_m_s, sleep_spin) &&
                    2 * body.kinetic_energy() >= body.mass * slow_squared;
  const bool still = slower_than(0, 0);

  // Neither can fall asleep wrongly within this step, and the next will ask again.
  if (fast && dt < time_to_sleep_s) return true;
  if (around.has_running_motor) return false;
  if (still && dt < time_to_sleep_s) return true;

  if (!body.dynamic()) return still;
  if (around.has_weight && presses()) return true;
  // What hangs from a joint is never quite still.
  constexpr float tremor = 1e-4F;
  if (around.has_joint) return slower_than(tremor, tremor);
  return still && !around.has_weight;
}

}  // namespace looplab::physics
