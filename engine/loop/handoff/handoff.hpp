// The sandbox's hand-off, which carries its snapshots. It belongs to looplab::engine; the rest of
// this folder is the core's, and carries any state.
#pragma once

#include <memory>

#include "engine/loop/handoff/handoff_of.hpp"
#include "engine/sim/snapshot.hpp"

namespace looplab {

using Handoff = HandoffOf<Snapshot>;
using MakeHandoff = std::function<std::unique_ptr<Handoff>(const Snapshot& first, Clock& clock)>;

}  // namespace looplab
