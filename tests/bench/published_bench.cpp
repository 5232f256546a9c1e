#include <fmt/core.h>

#include "engine/experiment/calibration.hpp"
#include "engine/experiment/chart.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/sweep.hpp"
#include "engine/time/real_clock.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

/// Box2D's cost grows more slowly than the published engine's, so the cells at 1080 objects that
/// physics holds back are expected to be off by more.
double tolerance(const Settings& settings, double published) {
  if (settings.objects == 1080 && published < playable_fps) return 0.55;
  return settings.mode == Mode::multi ? 0.15 : 0.25;
}

void compare(benchmark::State& state, const Experiment& experiment, const Case& which,
             const Calibration& calibration) {
  const auto published = [&](const Metric* metric) {
    return estimate(experiment, which, 0, {}, *metric).published;
  };
  if (std::ranges::none_of(experiment.charts,
                           [&](const Metric* m) { return published(m).has_value(); }))
    return;
  Settings settings = which.settings;
  calibration.apply_to(settings);
  const RunResult result = run_case(experiment, settings, [] { return false; }).value();
  for (const Metric* metric : experiment.charts) {
    const std::optional<double> theirs = published(metric);
    if (!theirs) continue;
    const std::string cell =
        fmt::format("{}_{}_{}_{}", settings.overload, settings.objects,
                    settings.mode == Mode::multi ? "multi" : "single", metric->key);
    const double allowed = tolerance(settings, *theirs);
    fmt::print("  {:32} {:5.1f} / {:4.1f}\n", cell, result.value(*metric), *theirs);
    target(state, cell, result.value(*metric) / *theirs, 1 - allowed, 1 + allowed);
  }
}

/// Ours over the published figure, for each cell of the article's table.
void published_table(benchmark::State& state) {
  for ([[maybe_unused]] auto pass : state) {
    const RealClock clock;
    const Calibration calibration = calibrate();
    target(state, "calibration_s", to_seconds(clock.now()), 0, 3);
    state.counters["main_factor"] = calibration.main_factor;
    state.counters["sim_factor"] = calibration.sim_factor;
    for (const char* name : {"overload", "objects"}) {
      Experiment experiment = load_experiment(name);
      experiment.warmup = 2s;
      experiment.duration = 4s;
      for (const Case& which : experiment.cases()) compare(state, experiment, which, calibration);
    }
  }
}
BENCHMARK(published_table)->Apply(once);

}  // namespace
}  // namespace looplab::bench
