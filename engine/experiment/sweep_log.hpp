// All that a sweep has found so far, and the journal that lets it resume (docs/experiments.md).
#pragma once

#include <span>

#include "engine/core/output_file.hpp"
#include "engine/experiment/calibration.hpp"
#include "engine/experiment/experiment.hpp"
#include "engine/experiment/result.hpp"

namespace looplab {

inline constexpr int journal_version = 2;
/// Raise it with any correction, or change of a default, that alters a run's figures. A sweep of
/// another edition is then run again, and not continued. Journals of version 1 are of edition 1.
inline constexpr int figures_edition = 2;

struct SweepLog {
  std::string fingerprint;
  std::string command;
  std::string started;
  std::string machine;
  std::string build;
  double cores = 0;
  Calibration calibration;
  std::vector<RunResult> results;  ///< in the order of the runs
  /// Those that its cases use, with their versions. Empty in a journal from before there was a
  /// choice, when every run was on Box2D 2.4.
  std::string engines;
  int version = journal_version;
  int edition = figures_edition;
  bool stays_on_box2d = false;  ///< it was begun before its experiment moved to Chipmunk
};

/// A JSON line with all but the results, and then a line for each result.
class Journal {
 public:
  /// Creates it if need be. Throws `bad_path`, also if another sweep has it open.
  explicit Journal(const std::filesystem::path& path);

  /// Empty if nothing was written yet. Throws `bad_file`.
  std::optional<SweepLog> read() const;

  /// All that it holds. Throws `bad_file`.
  std::string text() const;

  // These throw `write_failed`.
  /// In place of all that it holds.
  void begin(const SweepLog& log);
  void add(const RunResult& result);

 private:
  OutputFile file_;
};

/// Running totals of a sweep's results, so that reporting its progress after each run takes no
/// longer as the sweep goes on. One thread at a time.
class SweepTally {
 public:
  /// Both must outlive it. The log may grow.
  SweepTally(std::span<const Case> cases, const SweepLog& log);

  /// Reasons not to trust the timed results so far.
  std::vector<std::string> warnings();

  /// A case will take as long as it did before; one that has not run, as long as the mean so far,
  /// or at the very start `planned`.
  Seconds time_left(int repeats, Seconds planned);

 private:
  void count_new_results();

  std::span<const Case> cases_;
  const SweepLog& log_;
  bool too_few_cores_;
  std::size_t counted_ = 0;
  int disturbed_ = 0;
  double took_s_ = 0;
  std::vector<double> first_runs_s_{
      0};  ///< the first n runs took this long, up to one of each case
};

}  // namespace looplab
