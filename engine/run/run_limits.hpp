// When a run ends.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/time/time.hpp"

namespace looplab {

/// Whichever comes first; with neither, it goes on.
struct RunLimits {
  std::optional<Duration> duration;
  std::optional<std::int64_t> steps;
  Duration warmup{};  ///< left out of the summary; `duration` starts after it

  bool any() const { return duration || steps; }
};

}  // namespace looplab
