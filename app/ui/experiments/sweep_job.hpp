// A sweep on a background thread. Main thread only.
#pragma once

#include "app/tools/background.hpp"
#include "engine/experiment/chart.hpp"
#include "engine/experiment/idle_settings.hpp"
#include "engine/experiment/sweep.hpp"
#include "engine/sync/reliable_queue.hpp"

namespace looplab {

class SweepJob {
 public:
  /// With no `built_in` name it is the user's own, and each sweep's folder gets a copy of its file.
  SweepJob(Background& background, Experiment own, std::string built_in = {});

  /// While it is not running. The results stay if they still hold for it.
  void edit(Experiment edited);
  /// How long all of it will take. The first call starts to work that out, and gives nothing.
  std::optional<Seconds> forecast();
  void stop_forecast();
  bool forecasting() const { return forecast_.running(); }

  /// Goes on with a cancelled sweep, or else starts one in a new folder within `parent`.
  void start(const std::filesystem::path& parent);
  void cancel() { sweep_.cancel(); }

  /// Takes in what the thread has sent. Returns true once, when it has ended.
  bool update();

  bool running() const { return sweep_.running(); }
  bool resumable() const { return progress.done > 0 && progress.done < progress.total; }

  std::string name;
  Experiment experiment;
  std::vector<IdleVariation> idle;  ///< of `experiment`, as it is too slow to find in every frame
  std::filesystem::path folder;
  SweepProgress progress;
  std::vector<Figure> charts;
  std::string failure;

 private:
  struct Report {
    SweepProgress progress;
    std::vector<Figure> charts;
  };

  Background& background_;
  std::vector<RunResult> results_;
  bool forecast_asked_ = false;
  std::optional<Seconds> forecast_time_;
  Job<std::optional<Seconds>> forecast_;
  std::shared_ptr<ReliableQueue<Report>> reports_ = std::make_shared<ReliableQueue<Report>>();
  Job<std::vector<RunResult>> sweep_;
};

}  // namespace looplab
