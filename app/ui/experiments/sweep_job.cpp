#include "app/ui/experiments/sweep_job.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/experiment_writer.hpp"
#include "engine/experiment/fingerprint.hpp"
#include "engine/experiment/forecast.hpp"

namespace looplab {

SweepJob::SweepJob(Experiment own, std::string built_in)
    : name(std::move(built_in)),
      experiment(std::move(own)),
      idle(idle_variations(experiment)),
      progress{.total = experiment.run_count()},
      charts(charts_of(experiment, {})) {}

void SweepJob::edit(Experiment edited) {
  if (fingerprint(edited) != fingerprint(experiment) || edited.repeats != experiment.repeats) {
    results_.clear();
    progress = {.total = edited.run_count()};
    forecaster_ = {};
    forecast_ = {};
    forecast_time_.reset();
    forecast_asked_ = false;
  }
  experiment = std::move(edited);
  idle = idle_variations(experiment);
  charts = charts_of(experiment, results_);
}

std::optional<Seconds> SweepJob::forecast() {
  if (!running() && !std::exchange(forecast_asked_, true)) {
    std::packaged_task<std::optional<Seconds>(std::stop_token)> task(
        [planned = experiment](const std::stop_token& stop) -> std::optional<Seconds> {
          try {
            return looplab::forecast(planned, [&] { return stop.stop_requested(); });
          } catch (const Error&) {
            return std::nullopt;  // the sweep itself will say why it cannot run
          }
        });
    forecast_ = task.get_future();
    forecaster_ = std::jthread(std::move(task));
  }
  if (forecast_.valid() && forecast_.wait_for(Duration()) == std::future_status::ready)
    forecast_time_ = forecast_.get();
  return forecast_time_;
}

void SweepJob::stop_forecast() {
  if (!forecasting()) return;
  forecaster_ = {};
  forecast_ = {};
  forecast_asked_ = false;
}

void SweepJob::start(const std::filesystem::path& parent) {
  stop_forecast();  // it would disturb the times
  if (!resumable())
    folder = fmt::format("{}-{}", unused_stem(parent).string(), name.empty() ? "sweep" : name);
  failure.clear();
  thread_ = std::jthread([this](const std::stop_token& stop) {
    Report last;
    try {
      const std::filesystem::path file = folder / "experiment.json";
      Sweep sweep(
          experiment, folder,
          fmt::format("looplab sweep {} --out {}", name.empty() ? shell_word(file.string()) : name,
                      shell_word(folder.string())));
      if (name.empty()) write_atomically(file, experiment_text(experiment, folder));
      sweep.run([&] { return stop.stop_requested(); },
                [&](const SweepProgress& now, const SweepLog& log) {
                  reports_.push({now, charts_of(experiment, log.results)});
                  if (now.doing.empty()) last.results = log.results;
                });
    } catch (const std::exception& problem) {
      last.failure = problem.what();
    }
    reports_.push(last);
  });
}

bool SweepJob::update() {
  bool ended = false;
  reports_.drain([&](Report& report) {
    if (report.progress) {
      progress = std::move(*report.progress);
      charts = std::move(report.charts);
    } else {
      failure = report.failure;
      results_ = std::move(report.results);
      ended = true;
    }
  });
  if (ended) thread_.join();
  return ended;
}

}  // namespace looplab
