// Runs an experiment into a folder, one run at a time, and picks up where it was interrupted.
// One thread at a time.
#pragma once

#include <filesystem>
#include <functional>

#include "engine/experiment/experiment.hpp"
#include "engine/experiment/sweep_log.hpp"

namespace looplab {

struct SweepProgress {
  std::size_t done = 0;
  std::size_t total = 0;
  std::string doing;
  std::optional<Seconds> left;  ///< an estimate
  std::vector<std::string> warnings;

  /// "about 2 min 10 s left", or empty.
  std::string time_left() const;
};

/// One run. Empty if it was cancelled.
std::optional<RunResult> run_in(const std::shared_ptr<const Scene>& scene,
                                const Experiment& experiment, const Settings& settings,
                                const std::function<bool()>& cancelled);

class Sweep {
 public:
  using Listener = std::function<void(const SweepProgress&, const SweepLog&)>;

  /// `command` is quoted in the report. Throws `bad_path` if the folder cannot be used, or holds
  /// the results of something else. If it holds this sweep from another `figures_edition`, `run`
  /// moves that into a subfolder and starts again. With an empty `folder`, nothing is written.
  Sweep(Experiment experiment, const std::filesystem::path& folder, std::string command);

  /// Does the runs that remain, and writes the report even if it is cancelled. `listener` hears
  /// before each run and at the end. Returns whether all runs are done. Throws `write_failed`.
  bool run(const std::function<bool()>& cancelled, const Listener& listener);

  const Experiment& experiment() const { return experiment_; }
  const SweepLog& log() const { return log_; }
  std::filesystem::path results_path() const { return folder_ / "results.csv"; }
  std::filesystem::path report_path() const { return folder_ / "report.html"; }

 private:
  void go_on_with_box2d(const SweepLog& earlier);
  void keep_outdated_files(const Journal& journal);
  OutputFile open_results();
  SweepProgress progress(std::string doing, SweepTally& tally) const;
  void write_report() const;

  Experiment experiment_;
  std::vector<Case> cases_;
  std::filesystem::path folder_;
  std::optional<Journal> journal_;
  SweepLog log_;
  bool begun_ = false;
  bool outdated_ = false;  ///< the folder holds this sweep, with figures of another edition
  std::vector<std::string> notes_;
};

// How long a sweep will take, before it has begun.

/// A run of a set length on the real clock takes that long. Any other depends on this computer, so
/// the start of a few cases is timed, for about half a second in all. None if it was cancelled.
/// Throws what a run would.
std::optional<Seconds> forecast(const Experiment& experiment,
                                const std::function<bool()>& cancelled);

}  // namespace looplab
