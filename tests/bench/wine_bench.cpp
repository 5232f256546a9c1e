// The Windows program, for `scripts/bench windows`.
#include <cstdlib>

#include "engine/core/json.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

const char* const unzipped = std::getenv("LOOPLAB_UNZIPPED");

Json summary_under_wine(const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"wine",       unzipped + std::string("/looplab.com"),
                                   "run",        "--json",
                                   "--warmup=2", "--duration=8"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const test::Outcome outcome = test::Process(command).wait();
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return Json::parse({"the summary", outcome.out});
}

void under_wine(benchmark::State& state) {
  const auto rate = [](const Json& summary, const char* key) {
    return summary.at(key).number(0, no_limit);
  };
  for ([[maybe_unused]] auto pass : state) {
    for (const int hz : {60, 240}) {
      const std::string value = std::to_string(hz);
      const Measured set{"set rate", static_cast<double>(hz)};
      const Json frames_loaded = summary_under_wine({"--overload=3000000", "--hz", value});
      ratio("Wine: step rate with the frames overloaded", {"steps", rate(frames_loaded, "sim_fps")},
            set, "a second", 0.99, 1.01);
      check("Wine: the overloaded frames a second", rate(frames_loaded, "main_fps"), 0, 30);

      const Json steps_loaded = summary_under_wine({"--step-cost=40", "--fps", value});
      ratio("Wine: frame rate with the steps overloaded",
            {"frames", rate(steps_loaded, "main_fps")}, set, "a second", 0.99, 1.01);
      check("Wine: the overloaded steps a second", rate(steps_loaded, "sim_fps"), 0, 25);
    }
  }
}
const bool registered =
    unzipped != nullptr &&
    benchmark::RegisterBenchmark("under_wine", under_wine)->Apply(once) != nullptr;

}  // namespace
}  // namespace looplab::bench
