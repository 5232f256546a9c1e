#include "app/ui/experiments/sweep_job.hpp"

#include <fmt/core.h>

#include "engine/core/wording.hpp"
#include "engine/experiment/experiment_file.hpp"

namespace looplab {

SweepJob::SweepJob(std::string built_in)
    : name(std::move(built_in)),
      experiment(load_experiment(name)),
      progress{.total = experiment.run_count()},
      charts(charts_of(experiment, {})) {}

void SweepJob::start(const std::filesystem::path& parent) {
  if (!resumable()) folder = fmt::format("{}-{}", unused_stem(parent).string(), name);
  failure.clear();
  thread_ = std::jthread([this](const std::stop_token& stop) {
    try {
      const std::string command =
          fmt::format("looplab sweep {} --out {}", name, shell_word(folder.string()));
      Sweep(experiment, folder, command)
          .run([&] { return stop.stop_requested(); },
               [this](const SweepProgress& now, const SweepLog& log) {
                 reports_.push({now, charts_of(experiment, log.results)});
               });
      reports_.push({});
    } catch (const std::exception& problem) {
      reports_.push({.failure = problem.what()});
    }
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
      ended = true;
    }
  });
  if (ended) thread_.join();
  return ended;
}

}  // namespace looplab
