// A sweep on a background thread. Main thread only.
#pragma once

#include <thread>

#include "engine/experiment/chart.hpp"
#include "engine/experiment/sweep.hpp"
#include "engine/sync/reliable_queue.hpp"

namespace looplab {

class SweepJob {
 public:
  explicit SweepJob(std::string built_in);

  /// Goes on with a cancelled sweep, or else starts one in a new folder within `parent`.
  void start(const std::filesystem::path& parent);
  void cancel() { thread_.request_stop(); }

  /// Takes in what the thread has sent. Returns true once, when it has ended.
  bool update();

  bool running() const { return thread_.joinable(); }
  bool resumable() const { return progress.done > 0 && progress.done < progress.total; }

  std::string name;
  Experiment experiment;
  std::filesystem::path folder;
  SweepProgress progress;
  std::vector<Chart> charts;
  std::string failure;

 private:
  struct Report {
    std::optional<SweepProgress> progress;  ///< none in the last
    std::vector<Chart> charts;
    std::string failure;
  };

  ReliableQueue<Report> reports_;
  std::jthread thread_;  // last, so that it stops first
};

}  // namespace looplab
