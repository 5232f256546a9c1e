// What the benchmarks share. Each measures a figure and its baseline in the same run.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <vector>
#include "engine/run/runner.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/time/real_clock.hpp"
#include "tests/support/process.hpp"

namespace looplab::bench {

using namespace std::chrono_literals;

inline constexpr double no_limit = 1e9;

/// Fails the whole program, at its end, if the figure is outside its target.
bool check(const std::string& name, double value, double low, double high);

/// Reports the figure and checks it.
void target(benchmark::State& state, const std::string& name, double value, double low,
            double high);

struct Measured {
  std::string name;
  double value = 0;
};

/// Reports `ours` over `baseline`, which are both in `unit`, and checks it if it has a target.
void ratio(const std::string& name, const Measured& ours, const Measured& baseline,
           const std::string& unit, double low = 0, double high = no_limit);

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

/// The processor time of all threads.
inline double process_cpu_ms() {
  return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// How long a whole process takes. Throws if it fails.
inline double ms_of(const std::vector<std::string>& command) {
  const RealClock clock;
  if (const test::Outcome outcome = test::Process(command).wait(); outcome.status != 0)
    throw std::runtime_error(outcome.err);
  return to_ms(clock.now());
}

/// Makes the program open an empty window and end, as the baseline of a start.
inline constexpr std::string_view bare_window_flag = "--bare-window";

/// Calls of operator new so far, on all threads. Box2D, ImGui and SDL use malloc, so they are not
/// among them.
std::int64_t allocations();
std::int64_t allocations_on_this_thread();

inline Settings contact_settings(int objects) {
  Settings settings = load_scene("contact")->settings;
  settings.objects = objects;
  return settings;
}

/// For a benchmark that is one long run.
inline void once(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();
}

}  // namespace looplab::bench
