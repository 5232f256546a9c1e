// What a world depends on besides its scene and settings.
#pragma once

#include <functional>

#include "engine/physics/rules.hpp"

namespace looplab {

struct WorldOptions {
  Rules rules = Rules::current;
  /// Asked before each stroke while a scene's foam is drawn, which can take minutes. If it says
  /// yes, the foam stays empty and the world refuses to step until it is made again.
  std::function<bool()> give_up;
};

}  // namespace looplab
