// Which source a run is running: the files of its loop, policy and hand-off, and their hearts.
#pragma once

#include "app/ui/code/listing.hpp"
#include "engine/core/assets.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

/// The headers under engine/loop, built into the program from the very files that were compiled.
/// Paths are relative to that folder.
std::span<const Asset> loop_sources();

struct RunningCode {
  explicit RunningCode(const Settings& settings);

  bool is_for(const Settings& settings) const {
    return mode == settings.mode && policy == settings.policy() && handoff == settings.handoff;
  }

  Mode mode;
  Stepping stepping;
  StepPolicy policy;
  HandoffKind handoff;

  Listing loop_file;
  Listing policy_file;
  Listing handoff_file;

  Listing frame;
  Listing simulator;  ///< or the game thread; empty if the main thread steps
  Listing plan;
  Listing handoff_writer;
  Listing handoff_reader;
};

}  // namespace looplab
