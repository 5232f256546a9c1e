#include "engine/experiment/sweep.hpp"

#include <fmt/core.h>

#include "engine/core/json.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/files.hpp"

namespace looplab::bench {
namespace {

/// Its runs are next to nothing, which leaves the sweep's own work: the journal and the report.
double ms_to_sweep(int hundreds_of_cases) {
  const std::string text = fmt::format(
      R"({{"format": "looplab-experiment", "version": 1,
          "settings": {{"clock": "virtual", "mode": "single", "objects": 1}},
          "sweep": {{"seed": {{"from": 1, "to": {}, "step": 1}},
                     "overload": {{"from": 1, "to": 100, "step": 1}}}},
          "warmup": 0, "duration": 0.05, "repeats": 1}})",
      hundreds_of_cases);
  const test::TempDir folder;
  const RealClock clock;
  Sweep(read_experiment(Json::parse({"cases", text}), "."), folder.path(), "")
      .run([] { return false; }, [](const SweepProgress&, const SweepLog&) {});
  return to_ms(clock.now());
}

void sweep_scaling(benchmark::State& state) {
  std::vector<double> few;
  std::vector<double> many;
  for ([[maybe_unused]] auto pass : state) {
    few.push_back(ms_to_sweep(10));
    many.push_back(ms_to_sweep(100));
  }
  ratio("time to sweep", {"10,000 cases", median(many)}, {"1,000", median(few)}, "ms", 0, 13);
}
BENCHMARK(sweep_scaling)->Iterations(3)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace looplab::bench
