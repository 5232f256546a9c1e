// The physical quantities that can be read from a world after each step, for a graph.
#pragma once

#include <span>
#include <string_view>

#include "engine/core/body_id.hpp"

namespace looplab {

class Arena;

/// What a quantity belongs to.
struct Subject {
  /// `body` is one of the scene's own. `loose_body` is one of the crowd, or an emitter's ball.
  enum class Kind { world, body, joint, loose_body };

  Kind kind = Kind::world;
  int id = 0;    ///< of a body or a joint, in the scene
  BodyId loose;  ///< the same after each reset, for the same scene and settings

  friend bool operator==(const Subject&, const Subject&) = default;
};

struct QuantityAbout {
  std::string_view key;  ///< with its unit, for a CSV column
  std::string_view label;
  std::string_view unit;
};

std::span<const QuantityAbout> quantities_of(Subject::Kind kind);

struct Quantity {
  Subject subject;
  std::size_t which = 0;  ///< in `quantities_of`

  const QuantityAbout& about() const { return quantities_of(subject.kind)[which]; }
  friend bool operator==(const Quantity&, const Quantity&) = default;
};

/// NaN if its body or joint is gone. On the thread that steps.
double read_quantity(const Quantity& quantity, const Arena& arena);

}  // namespace looplab
