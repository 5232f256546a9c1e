// Names a body without pointing at it, so that it can cross threads and outlive the body.
#pragma once

#include <cstdint>

namespace looplab {

struct BodyId {
  std::uint32_t index = 0;
  /// Grows each time `index` is reused. No body has generation 0.
  std::uint32_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  friend bool operator==(BodyId, BodyId) = default;
};

}  // namespace looplab
