#include <fmt/core.h>

#include <map>

#include "engine/experiment/calibration.hpp"
#include "engine/experiment/chart.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/sweep.hpp"
#include "engine/time/real_clock.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

/// The cost of a step grows more slowly with the object count here than it did on the phone, so the
/// simulator at 1080 objects is expected to be off by more.
double tolerance(const Settings& settings, const Metric& metric) {
  if (settings.mode == Mode::single) return 0.25;
  return settings.objects == 1080 && metric.key == "sim_fps" ? 0.4 : 0.15;
}

struct Cell {
  double published = 0;
  double tolerance = 0;
  std::vector<double> ours;
};

void measure(const Experiment& experiment, const Case& which, const Calibration& calibration,
             std::map<std::string, Cell>& cells) {
  std::optional<RunResult> result;
  for (const Metric* metric : experiment.charts) {
    const std::optional<double> published = estimate(experiment, which, 0, {}, *metric).published;
    if (!published) continue;
    Settings settings = which.settings;
    if (!result) {
      calibration.apply_to(settings);
      result = run_in(experiment.scene, experiment, settings, [] { return false; });
    }
    Cell& cell = cells[fmt::format("{:7} {:4} {:6} {:8}", settings.overload, settings.objects,
                                   settings.mode == Mode::multi ? "multi" : "single", metric->key)];
    cell.published = *published;
    cell.tolerance = tolerance(settings, *metric);
    cell.ours.push_back(result->value(*metric));
  }
}

/// Ours over the published figure for each cell of the article's table, in five runs of the whole
/// table. Each has one calibration, as a sweep does. The article used Chipmunk, so only that has
/// targets.
void published_table(benchmark::State& state) {
  const auto engine = static_cast<EngineKind>(state.range(0));
  std::map<std::string, Cell> cells;
  double longest_calibration_s = 0;
  for ([[maybe_unused]] auto pass : state) {
    for (int repeat = 0; repeat < 5; ++repeat) {
      const RealClock clock;
      const Calibration calibration =
          calibrate_for({engine}, [] { return false; }).value_or(Calibration{});
      longest_calibration_s = std::max(longest_calibration_s, to_seconds(clock.now()));
      for (const char* name : {"overload", "objects"}) {
        const Experiment experiment = load_experiment(name);
        for (Case which : experiment.cases()) {
          which.settings.engine = engine;
          measure(experiment, which, calibration, cells);
        }
      }
    }
  }
  target(state, "calibration_s", longest_calibration_s, 0, 3);
  for (auto& [name, cell] : cells) {
    std::ranges::sort(cell.ours);
    const double median = cell.ours[cell.ours.size() / 2];
    fmt::print("  {:38} {:4.1f} ({:4.1f} to {:4.1f}), published {:4.1f}, {:+.0f}%\n", name, median,
               cell.ours.front(), cell.ours.back(), cell.published,
               100 * (median / cell.published - 1));
    if (engine != EngineKind::chipmunk) continue;
    check(name + " lowest", cell.ours.front() / cell.published, 1 - cell.tolerance,
          1 + cell.tolerance);
    check(name + " highest", cell.ours.back() / cell.published, 1 - cell.tolerance,
          1 + cell.tolerance);
    check(name + " highest/lowest", cell.ours.back() / cell.ours.front(), 0, 1.25);
  }
}
BENCHMARK(published_table)->Arg(1)->Arg(0)->Apply(once);

}  // namespace
}  // namespace looplab::bench
