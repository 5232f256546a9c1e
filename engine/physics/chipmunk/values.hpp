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
#include <memory_resource>
#include <type_traits>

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

struct ConstraintDeleter {
  void operator()(cpConstraint* constraint) const {
    cpConstraintDestroy(constraint);
    memory->deallocate(constraint, bytes);
  }

  std::pmr::memory_resource* memory = nullptr;
  std::size_t bytes = 0;
};
using OwnedConstraint = std::unique_ptr<cpConstraint, ConstraintDeleter>;

/// `init` is Chipmunk's function for that kind, such as cpPivotJointInit.
template <class Kind, class... Parameters>
OwnedConstraint make_constraint(std::pmr::memory_resource& memory,
                                Kind* (*init)(Kind*, Parameters...),
                                std::type_identity_t<Parameters>... arguments) {
  Kind* made = init(new (memory.allocate(sizeof(Kind))) Kind{}, arguments...);
  return {&made->constraint, {&memory, sizeof(Kind)}};
}

}  // namespace looplab::physics::chipmunk
