// All that a sweep has found so far, and the journal that lets it resume (docs/experiments.md).
#pragma once

#include "engine/core/output_file.hpp"
#include "engine/experiment/calibration.hpp"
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

}  // namespace looplab
