// All that a sweep has found so far, and the journal that lets it resume (docs/experiments.md).
#pragma once

#include "engine/core/output_file.hpp"
#include "engine/experiment/calibration.hpp"
#include "engine/experiment/result.hpp"

namespace looplab {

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
};

/// A JSON line with all but the results, and then a line for each result.
class Journal {
 public:
  /// Creates it if need be. Throws `bad_path`, also if another sweep has it open.
  explicit Journal(const std::filesystem::path& path);

  /// Empty if nothing was written yet. Throws `bad_file`.
  std::optional<SweepLog> read() const;

  // These throw `write_failed`.
  void begin(const SweepLog& log);
  void add(const RunResult& result);

 private:
  OutputFile file_;
};

}  // namespace looplab
