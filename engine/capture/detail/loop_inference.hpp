// A capture does not say how its game's loop was set up. This tries the set-ups that the file
// allows on the emulated display, and takes the one that gives back its frame rate and latency
// best.
#pragma once

#include <span>

#include "engine/capture/capture.hpp"

namespace looplab::detail {

struct InferredLoop {
  Settings settings;
  /// Each frame's work is made up to its frame time, but to no more than this, with work that no
  /// loop can share out. 0 if the logged costs explain the frame times.
  Duration fill_to{};
  Duration input_delay{};  ///< see CapturedLoad
  Duration display_delay{};
  double rate_error = 0;      ///< of the model, as a share of the capture's frame rate
  double latency_excess = 0;  ///< likewise, of its latency
};

/// `costs` has what the file says of each frame.
InferredLoop infer_loop(const Capture& capture, std::span<const CapturedLoad::Frame> costs);

/// `cost` with the work that `fill_to` adds.
FrameCost filled(FrameCost cost, Duration frame_time, Duration fill_to);

inline bool has_processor_times(const Capture& capture) { return capture.has(Timing::frame_work); }

}  // namespace looplab::detail
