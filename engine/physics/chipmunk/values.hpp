// Our values as Chipmunk's, and owners for its objects.
//
// This back end uses the members of Chipmunk's structs in its passes over all bodies, where a call
// for each would cost a tenth of a step. They are in an installed header, and the same in every
// version 7.
#pragma once

#include <chipmunk/chipmunk.h>
extern "C" {
#include <chipmunk/chipmunk_private.h>
}

#include <memory>

#include "engine/core/vec2.hpp"

namespace looplab::physics::chipmunk {

/// Shapes may rest this far into each other, as in Box2D. Chipmunk's default suits pixels.
inline constexpr cpFloat slop_m = 0.005;

inline cpVect to_chipmunk(Vec2 v) { return {v.x, v.y}; }
inline Vec2 from_chipmunk(cpVect v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

template <auto Free>
struct Freeing {
  void operator()(auto* object) const { Free(object); }
};
using OwnedConstraint = std::unique_ptr<cpConstraint, Freeing<cpConstraintFree>>;

}  // namespace looplab::physics::chipmunk
