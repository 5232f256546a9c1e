// Scripted players who each throw up a mound of foam once a simulated second.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/core/random.hpp"
#include "engine/scene/foam_spec.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

class Casters {
 public:
  explicit Casters(std::uint32_t seed = 0) : random_(seed) {}

  static Team team_of(int caster) { return caster % 2 == 0 ? Team::a : Team::b; }
  /// Where it stands, in a box of that width.
  static float place_of(int caster, int count, float width) {
    return width * ((static_cast<float>(caster) + 0.5F) / static_cast<float>(count) - 0.5F);
  }

  void advance(Seconds dt, int casters) {
    owed_ = std::min<double>(owed_ + dt.count() * casters, casters + 1);
  }
  /// The next burst that is due, if any. The casters take turns, evenly spaced.
  std::optional<std::vector<FoamEdit>> take_burst(const Settings& settings, Vec2 box);

 private:
  Random random_;
  double owed_ = 0;  ///< bursts
  int next_ = 0;
};

}  // namespace looplab
