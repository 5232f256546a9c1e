// A sweep on a background thread. Main thread only.
#pragma once

#include <future>
#include <thread>

#include "engine/experiment/chart.hpp"
#include "engine/experiment/idle_settings.hpp"
#include "engine/experiment/sweep.hpp"
#include "engine/sync/reliable_queue.hpp"

namespace looplab {

class SweepJob {
 public:
  /// With no `built_in` name it is the user's own, and each sweep's folder gets a copy of its file.
  explicit SweepJob(Experiment own, std::string built_in = {});

  /// While it is not running. The results stay if they still hold for it.
  void edit(Experiment edited);
  /// How long all of it will take. The first call starts to work that out, and gives nothing.
  std::optional<Seconds> forecast();
  void stop_forecast();
  bool forecasting() const { return forecast_.valid(); }

  /// Goes on with a cancelled sweep, or else starts one in a new folder within `parent`.
  void start(const std::filesystem::path& parent);
  void cancel() { thread_.request_stop(); }

  /// Takes in what the thread has sent. Returns true once, when it has ended.
  bool update();

  bool running() const { return thread_.joinable(); }
  bool resumable() const { return progress.done > 0 && progress.done < progress.total; }

  std::string name;
  Experiment experiment;
  std::vector<IdleVariation> idle;  ///< of `experiment`, as it is too slow to find in every frame
  std::filesystem::path folder;
  SweepProgress progress;
  std::vector<Chart> charts;
  std::string failure;

 private:
  struct Report {
    std::optional<SweepProgress> progress;  ///< none in the last
    std::vector<Chart> charts;
    std::string failure;
    std::vector<RunResult> results;  ///< only in the last
  };

  std::vector<RunResult> results_;
  bool forecast_asked_ = false;
  std::optional<Seconds> forecast_time_;
  std::future<std::optional<Seconds>> forecast_;
  std::jthread forecaster_;
  ReliableQueue<Report> reports_;
  std::jthread thread_;  // last, so that it stops first
};

}  // namespace looplab
