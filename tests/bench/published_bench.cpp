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

/// Box2D's cost grows more slowly than the published engine's, so the cells at 1080 objects that
/// physics holds back are expected to be off by more.
double tolerance(const Settings& settings, double published) {
  if (settings.objects == 1080 && published < playable_fps) return 0.5;
  return settings.mode == Mode::multi ? 0.15 : 0.25;
}

struct Cell {
  double published = 0;
  double tolerance = 0;
  std::vector<double> ours;
};

/// A shared machine changes speed within seconds, so each run gets a calibration of its own.
void measure(const Experiment& experiment, const Case& which, std::map<std::string, Cell>& cells,
             double& longest_calibration_s) {
  std::optional<RunResult> result;
  for (const Metric* metric : experiment.charts) {
    const std::optional<double> published = estimate(experiment, which, 0, {}, *metric).published;
    if (!published) continue;
    Settings settings = which.settings;
    if (!result) {
      const RealClock clock;
      calibrate().apply_to(settings);
      longest_calibration_s = std::max(longest_calibration_s, to_seconds(clock.now()));
      result = run_case(experiment, settings, [] { return false; });
    }
    Cell& cell = cells[fmt::format("{:7} {:4} {:6} {:8}{}", settings.overload, settings.objects,
                                   settings.mode == Mode::multi ? "multi" : "single", metric->key,
                                   settings.step == StepPolicy::fixed ? " (control)" : "")];
    cell.published = *published;
    cell.tolerance = tolerance(settings, *published);
    cell.ours.push_back(result->value(*metric));
  }
}

/// Ours over the published figure for each cell of the article's table, as the median of five runs.
void published_table(benchmark::State& state) {
  std::map<std::string, Cell> cells;
  double longest_calibration_s = 0;
  for ([[maybe_unused]] auto pass : state) {
    for (int repeat = 0; repeat < 5; ++repeat) {
      for (const char* name : {"overload", "objects"}) {
        const Experiment experiment = load_experiment(name);
        for (Case which : experiment.cases()) {
          measure(experiment, which, cells, longest_calibration_s);
          if (which.settings.mode == Mode::multi || which.settings.objects < phone::objects)
            continue;
          // Not the published loop: a control, to tell how much of the error comes from long steps.
          which.settings.step = StepPolicy::fixed;
          measure(experiment, which, cells, longest_calibration_s);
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
    check(name, median / cell.published, 1 - cell.tolerance, 1 + cell.tolerance);
  }
}
BENCHMARK(published_table)->Apply(once);

}  // namespace
}  // namespace looplab::bench
