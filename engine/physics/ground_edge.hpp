// A piece of a one-sided outline, with what is solid on its left.
#pragma once

#include "engine/core/vec2.hpp"

namespace looplab {

/// Knowing its neighbours' far ends keeps bodies from catching where two edges meet.
struct GroundEdge {
  Vec2 before;
  Vec2 from;
  Vec2 to;
  Vec2 after;

  friend bool operator==(const GroundEdge&, const GroundEdge&) = default;
};

}  // namespace looplab
