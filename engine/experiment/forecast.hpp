// How long a sweep will take, before it has begun.
#pragma once

#include <functional>

#include "engine/experiment/experiment.hpp"

namespace looplab {

/// A run of a set length on the real clock takes that long. Any other depends on this computer, so
/// the start of a few cases is timed, for about half a second in all. None if it was cancelled.
/// Throws what a run would.
std::optional<Seconds> forecast(const Experiment& experiment,
                                const std::function<bool()>& cancelled);

}  // namespace looplab
