// What the benchmarks share. Each measures a figure and its baseline in the same run.
#pragma once

#include <benchmark/benchmark.h>

#include "engine/loop/runner.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab::bench {

using namespace std::chrono_literals;

/// Fails the whole program, at its end, if the figure is outside its target.
bool check(const std::string& name, double value, double low, double high);

/// Reports the figure and checks it.
void target(benchmark::State& state, const std::string& name, double value, double low,
            double high);

/// Calls of operator new so far, on all threads. Box2D, ImGui and SDL use malloc, so they are not
/// among them.
std::int64_t allocations();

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
