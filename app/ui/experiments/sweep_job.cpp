#include "app/ui/experiments/sweep_job.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/fingerprint.hpp"
#include "engine/experiment/sweep.hpp"

namespace looplab {
namespace {

std::vector<Figure> chart_figures(const Experiment& experiment,
                                  std::span<const RunResult> results) {
  std::vector<Figure> figures;
  for (const Chart& chart : charts_of(experiment, results)) figures.push_back(figure_of(chart));
  return figures;
}

}  // namespace

SweepJob::SweepJob(Background& background, Experiment own, std::string built_in)
    : name(std::move(built_in)),
      experiment(std::move(own)),
      idle(idle_variations(experiment)),
      progress{.total = experiment.run_count()},
      charts(chart_figures(experiment, {})),
      background_(background) {}

void SweepJob::edit(Experiment edited) {
  if (fingerprint(edited) != fingerprint(experiment) || edited.repeats != experiment.repeats) {
    results_.clear();
    progress = {.total = edited.run_count()};
    forecast_ = {};
    forecast_time_.reset();
    forecast_asked_ = false;
  }
  experiment = std::move(edited);
  idle = idle_variations(experiment);
  charts = chart_figures(experiment, results_);
}

std::optional<Seconds> SweepJob::forecast() {
  if (!running() && !std::exchange(forecast_asked_, true)) {
    forecast_ = background_.start(
        Background::Start::alone,
        [planned = experiment](const std::stop_token& stop) -> std::optional<Seconds> {
          try {
            return looplab::forecast(planned, [&] { return stop.stop_requested(); });
          } catch (const Error&) {
            return std::nullopt;  // the sweep itself will say why it cannot run
          }
        });
  }
  if (forecast_.ready()) forecast_time_ = forecast_.take();
  return forecast_time_;
}

void SweepJob::stop_forecast() {
  if (!forecasting()) return;
  forecast_ = {};
  forecast_asked_ = false;
}

void SweepJob::start(const std::filesystem::path& parent) {
  stop_forecast();  // it would disturb the times
  if (!resumable())
    folder = fmt::format("{}-{}", unused_stem(parent).string(), name.empty() ? "sweep" : name);
  failure.clear();
  sweep_ = background_.start(
      Background::Start::alone, [planned = experiment, built_in = name, place = folder,
                                 reports = reports_](const std::stop_token& stop) {
        const std::filesystem::path file = place / "experiment.json";
        Sweep sweep(planned, place,
                    fmt::format("looplab sweep {} --out {}",
                                built_in.empty() ? shell_word(file.string()) : built_in,
                                shell_word(place.string())));
        if (built_in.empty()) write_atomically(file, experiment_text(planned, place));
        std::vector<RunResult> results;
        sweep.run([&] { return stop.stop_requested(); },
                  [&](const SweepProgress& now, const SweepLog& log) {
                    reports->push({now, chart_figures(planned, log.results)});
                    if (now.doing.empty()) results = log.results;
                  });
        return results;
      });
}

bool SweepJob::update() {
  const bool ended = sweep_.ready();  // before the reports, so that none comes later
  reports_->drain([&](Report& report) {
    progress = std::move(report.progress);
    charts = std::move(report.charts);
  });
  try {
    if (ended) results_ = sweep_.take();
  } catch (const std::exception& problem) {
    failure = problem.what();
  }
  return ended;
}

}  // namespace looplab
