// Turns samples into rows and statistics, and passes everything on to observers. Main thread only.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/metrics/observer.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/sync/sample_ring.hpp"
#include "engine/time/time.hpp"

namespace looplab {

/// Shares out what each turn of a thread did among the rows of the time series.
///
/// A turn is a frame, or the steps that a loop takes in one go. A row gets the part of each turn
/// that lies within it, so steady 110 ms frames read 9.09 in every row, and the rows add up to the
/// totals. Counting events in each quarter second would read 8, 12, 8, 8.
class RateGauge {
 public:
  struct Amount {
    double count = 0;
    double simulated_s = 0;
    double busy_s = 0;

    Amount operator*(double factor) const {
      return {count * factor, simulated_s * factor, busy_s * factor};
    }
    Amount operator+(const Amount& other) const {
      return {count + other.count, simulated_s + other.simulated_s, busy_s + other.busy_s};
    }
  };

  struct Reading {
    Amount total;
    Amount per_second;  ///< of the time that turns cover, so a pause is left out
  };

  /// The first row starts at time 0.
  explicit RateGauge(Duration row_length);

  /// In order. Any part of it that lies in a closed row is lost.
  void add(Time end, Duration length, const Amount& amount);
  /// No turn of known length covers the time up to then, as just after a resume.
  void skip_to(Time time) { last_end_ = std::max(last_end_, time); }
  /// Whether the turns so far fill the oldest open row.
  bool row_is_known() const { return last_end_ >= row_start_ + row_length_; }

  /// Closes the oldest open row. If the thread was `running` and the row is not known by `now`, the
  /// turn under way is taken to be like the last, or slower if it has already taken longer.
  Reading close_row(bool running, Time now);

 private:
  struct Share {
    Amount amount;
    Duration covered{};
  };

  Share& share_at(Time time);

  Duration row_length_;
  Time row_start_{};         ///< of the oldest open row
  std::vector<Share> open_;  ///< from that row on
  Share last_;               ///< the whole of the last turn
  Time last_end_{};
};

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
