// Everything that can be done to a simulation from outside. Plain values only.
#pragma once

#include <variant>

#include "engine/core/body_id.hpp"
#include "engine/core/vec2.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

/// Brings the running world into line with these settings.
struct Configure {
  Settings settings;
};

/// Makes a new world, as the scene and the current settings describe it.
struct Reset {};

/// Ignored if the body is gone, or the world was reset since `epoch`.
struct Grab {
  BodyId body;
  Vec2 anchor;  ///< in the body's own frame
  std::uint32_t epoch = 0;
};

struct Drag {
  Vec2 target;
};

/// The body flies on at the speed it has.
struct Release {};

using Command = std::variant<Configure, Reset, Grab, Drag, Release>;

}  // namespace looplab
