// The summary of a stretch of a run that is still going. Time that is paused does not count.
// Main thread only.
#pragma once

#include <optional>

#include "engine/experiment/result.hpp"
#include "engine/metrics/observer.hpp"

namespace looplab {

class RunningSummary {
 public:
  void clear() {
    statistics_.clear();
    first_.reset();
    wall_ = {};
  }
  void add(const FrameSample& frame) {
    if (!frame.snapshot_age) return;
    statistics_.add(frame);
    wall_ += frame.interval;
  }
  void add(const StepSample& step) {
    statistics_.add(step);
    if (!first_) first_ = latest_;
    first_->census.escaped =
        std::min(first_->census.escaped, step.census.escaped);  // after a reset
    latest_ = step;
  }
  void add(const EditSample& edit) { statistics_.add(edit); }

  Duration length() const { return wall_; }
  Figures figures() const { return statistics_.figures(); }

  RunResult result() const {
    const StepSample first = first_.value_or(latest_);
    Summary summary{.census = latest_.census, .figures = statistics_.figures(), .wall = wall_};
    summary.census.escaped -= first.census.escaped;
    for (const auto count : {&Progress::steps, &Progress::presses, &Progress::lost_presses,
                             &Progress::doubled_presses})
      summary.progress.*count = latest_.progress.*count - first.progress.*count;
    summary.progress.drift = latest_.progress.drift - first.progress.drift;
    // From whole turns, as the stretch's two ends each cut through one.
    summary.progress.simulated = to_duration(wall_ * summary.figures.realtime_factor);
    // The first turn may also drop time from before the stretch.
    summary.progress.dropped = std::min(latest_.progress.dropped - first.progress.dropped,
                                        std::max(wall_ - summary.progress.simulated, Duration()));
    return result_of(summary);
  }

 private:
  SandboxStatistics statistics_;
  std::optional<StepSample> first_;  ///< the last before the stretch
  StepSample latest_;
  Duration wall_{};
};

}  // namespace looplab
