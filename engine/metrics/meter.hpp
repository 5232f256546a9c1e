// Turns samples into rows and statistics, and passes everything on to observers. Main thread only.
#pragma once

#include <vector>

#include "engine/metrics/observer.hpp"
#include "engine/metrics/rate_gauge.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/sync/sample_ring.hpp"

namespace looplab {

class Meter {
 public:
  Meter(const Settings& settings, const Census& census);

  /// `observer` must outlive the last sample.
  void add_observer(Observer& observer) { observers_.push_back(&observer); }

  /// Starts `since_change` again if either differs from before.
  void set_conditions(const Settings& settings, bool paused);

  /// Starts `since_change` again, for a change that is no setting, such as another scene.
  void note_change() { since_change_.clear(); }

  /// Takes the frame and the steps that ended before it, in the order of time.
  void record(const FrameSample& frame, SampleRing<StepSample>& steps);
  /// Takes the steps that ended by `until`.
  void record(SampleRing<StepSample>& steps, Time until);
  /// Likewise, up to a time before which there was no frame to measure; see Runner::hold.
  void record_hold(SampleRing<StepSample>& steps, Time until);
  void record(const Escape& escape);
  void record(const Span& span);
  void record(const EditSample& edit);

  /// A row waits for the turn in which it ended. After this long it gets an estimate instead.
  void set_longest_wait(Duration wait) { longest_wait_ = wait; }
  /// Before the first sample: the world is owed time from `origin`, which is not after time 0.
  void set_origin(Time origin) {
    row_.progress.reached = origin;
    owed_at_start_ = -origin;
  }
  /// Until `start_over`, frames reach the observers marked as `in_warmup`.
  void begin_warmup() { warming_up_ = true; }
  /// Leaves all that came so far out of the summary, as after a warm-up.
  void start_over();
  /// At the end of a run: passes on the rows that still wait for a step.
  void flush() { pass_on_rows(true); }
  /// The figures of the run, given its totals at the end.
  Summary sum_up(const Progress& progress, const Census& census) const;
  const Progress& progress() const { return row_.progress; }
  const Census& census() const { return row_.census; }
  /// The end of the last frame or step.
  Time latest() const { return latest_; }

 private:
  void add(const std::optional<StepTurn>& turn);
  void end_rows_before(Time time);
  void pass_on_rows(bool at_once);

  std::vector<Observer*> observers_;
  SandboxStatistics whole_run_;
  SandboxStatistics since_change_;
  InputLatencies inputs_;  ///< for the rows
  StepTurns turns_;
  RateGauge frames_{row_period};
  RateGauge steps_{row_period};
  RateGauge simulator_cpu_{row_period};
  Time last_step_sample_{};
  Row row_;                 ///< the open one
  std::vector<Row> ended_;  ///< waiting for the turn in which they ended
  Duration longest_wait_ = std::chrono::minutes(10);
  Row last_row_;
  bool holding_ = false;
  bool warming_up_ = false;
  Time latest_{};
  Duration owed_at_start_{};  ///< the time before the summary's start that no step had reached
  Summary left_out_;
};

}  // namespace looplab
