// What a capture's frames add up to, by the same code that measures a run.
#pragma once

#include "engine/capture/capture.hpp"

namespace looplab::detail {

/// Fills in the figures that follow from `frames`, and clears the times that were never measured.
void add_frame_figures(Capture& capture);

/// Whether a time can be added without overflow. Only a damaged file comes near that.
inline bool has_room(const Tally& sum) {
  return std::chrono::abs(sum.total) < from_seconds(100 * CaptureLimits::longest_capture_s);
}

/// A float has seven digits, so this gives back the four decimals that tools write.
Duration duration_of(float ms);

}  // namespace looplab::detail
