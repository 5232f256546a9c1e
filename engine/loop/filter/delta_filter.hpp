// A delta filter cleans up the time that a frame measured, before a step policy turns it into
// steps. A display refreshes evenly, but a game reads the clock at uneven moments, and motion that
// follows those readings stutters. A filter reads no clock, and belongs to the thread that steps.
#pragma once

#include <optional>

#include "engine/time/time.hpp"

namespace looplab {

/// What a frame knows when it begins.
struct FrameTime {
  Duration measured{};    ///< since the last frame, by the clock
  Seconds step{};         ///< the length of a fixed step
  Duration leftover{};    ///< in the accumulator, from the last frame
  double refresh_hz = 0;  ///< 0 if the game knows of no display
  bool vsync = false;
  std::optional<Duration> shown_interval;  ///< between the last two frames that were shown
};

struct CleanDelta {
  Duration given{};    ///< to the game; if negative, it is taken out of the accumulator
  Duration dropped{};  ///< given up on purpose, as after a stall
};

class DeltaFilter {
 public:
  virtual ~DeltaFilter() = default;

  virtual CleanDelta clean(const FrameTime& frame) = 0;
};

}  // namespace looplab
