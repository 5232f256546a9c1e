// What tells a sweep's journal from that of another experiment. Journals store these values, so
// neither function may ever give another for the same experiment. Any thread.
#pragma once

#include "engine/experiment/experiment.hpp"

namespace looplab {

/// Of what the experiment states: its scenes, its lengths of time, and the settings that it gives
/// or varies. It depends on no default, and on no order of settings or of their choices.
std::uint64_t fingerprint(const Experiment& experiment);

/// What a journal of version 1 holds.
std::uint64_t fingerprint_in_version_1(const Experiment& experiment);

}  // namespace looplab
