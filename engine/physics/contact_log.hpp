// The contacts that began in one step. An engine reports them while its world is locked, so they
// wait here. Private to engine/physics.
#pragma once

#include <vector>

#include "engine/physics/body.hpp"
#include "engine/scene/scene.hpp"

namespace looplab::physics {

/// What two materials make together. It is Box2D's rule, and every back end follows it, so that a
/// scene means the same on each.
inline Material mixed(const Material& a, const Material& b) {
  return {.friction = std::sqrt(a.friction * b.friction),
          .restitution = std::max(a.restitution, b.restitution),
          .restitution_threshold = std::min(a.restitution_threshold, b.restitution_threshold)};
}

struct Impact {
  Vec2 normal;
  float approach_m_s = 0;
};

struct ContactLog {
  /// Walls and ground have no id. `find_impact` gives an Impact, and is rarely called.
  template <class FindImpact>
  void add(Contact pair, const Material& mix, FindImpact find_impact) {
    if (pair.a && pair.b) begun.push_back(pair);
    if (mix.restitution < 1 || mix.friction > 0) takes_energy = true;
    if (mix.restitution == 0 || mix.restitution_threshold == 0) return;

    const Impact impact = find_impact();
    if (impact.approach_m_s > mix.restitution_threshold) return;
    takes_energy = true;
    if (should_have_bounced(impact, mix.restitution)) ++unbounced;
  }

  /// Under gravity the restitution threshold has a job, which is to let bodies come to rest. So
  /// there only a sideways impact counts, and one that should have lost next to nothing.
  bool should_have_bounced(Impact impact, float restitution) const {
    constexpr float noticeable_m_s = 0.05F;
    if (gravity != Vec2{} && restitution < 0.9F) return false;
    return std::abs(dot(gravity, impact.normal)) <= 0.01F * length(gravity) &&
           impact.approach_m_s * restitution > noticeable_m_s;
  }

  Vec2 gravity;
  std::vector<Contact> begun;
  int unbounced = 0;
  /// Whether a contact has had friction or has not bounced fully, in this step or any before.
  bool takes_energy = false;
};

}  // namespace looplab::physics
