// Smoothing for steps that come from another thread. Main thread only.
//
// When a step arrives, and when a frame fetches it, both vary with their costs. When the step fell
// due and when the frame will be shown do not, so those are what it blends by. Interpolation then
// needs a step from after the moment that it depicts. It stays far enough behind for a late one to
// have arrived, and keeps the last few snapshots for when they come on time.
#pragma once

#include <span>
#include <vector>

#include "engine/run/picture.hpp"
#include "engine/run/recent_peak.hpp"

namespace looplab {

class ThreadedSmoothing {
 public:
  /// Forgets all else. Interpolation sets out from this world, once steps arrive.
  void start_from(const Snapshot& at_rest);

  /// For a frame that got `received` from the hand-off at `now`, and expects to be `shown` then.
  /// Valid until the next call, and for no longer than `received`.
  Picture picture_for(Time now, Time shown, std::span<const Snapshot> received,
                      const Settings& settings);

 private:
  Duration delay(Time now, Time shown, const Stamp& newest, double hz);
  void keep(const Snapshot& snapshot, Time moment);
  Picture interpolated(Time moment);
  const Snapshot& bridge(const Snapshot& before, const Snapshot& after);

  std::uint32_t changes_ = 0;  ///< see Stamp
  RecentPeak frame_lead_;      ///< from fetching a snapshot to being shown
  Duration delay_{};
  Time last_shown_{};

  std::vector<Snapshot> kept_;  ///< oldest first; those from `count_` on are only memory to reuse
  std::size_t count_ = 0;
  Snapshot bridge_;
  std::vector<const BodyView*> by_index_;
};

}  // namespace looplab
