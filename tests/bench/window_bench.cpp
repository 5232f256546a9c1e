#include <fstream>

#include "app/cli/run_files.hpp"
#include "app/ui/main_window.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

double resident_mb() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmRSS:") {
  }
  double kib = 0;
  status >> kib;
  return kib * 1024 / 1e6;
}

struct WindowRun {
  Figures figures;
  int draw_calls;
  std::int64_t steady_allocations;
  double resident_mb;
};

/// The real window at 1280x720, measured for `duration` after 2 s of warming up.
WindowRun run_window(int objects, Mode mode, Duration duration) {
  Settings settings = contact_settings(objects);
  settings.mode = mode;
  Window window("Looplab benchmark", {});

  Runner runner(load_scene("contact"), settings);
  RunFiles files({}, runner, MeasurementWriter::History::keep);
  MainWindow display(window, runner, files.measurements, *files.recording, {});

  display.frame();
  while (runner.clock().now() < 2s) display.frame();
  const std::int64_t before = allocations();
  while (runner.clock().now() < 2s + duration) display.frame();
  const std::int64_t steady = allocations() - before;
  return {runner.finish().figures, display.draw_calls(), steady, resident_mb()};
}

void window_at_1080_objects(benchmark::State& state) {
  for ([[maybe_unused]] auto pass : state) {
    const WindowRun full = run_window(1080, Mode::multi, 10s);
    state.counters["frame_work_ms"] = full.figures.timings[Timing::frame_work].mean_ms;
    state.counters["draw_calls"] = full.draw_calls;
    target(state, "main_fps", full.figures.main_fps, 59.7, 60.3);
    target(state, "resident_mb", full.resident_mb, 0, 250);
    target(state, "steady_allocations", static_cast<double>(full.steady_allocations), 0, 0);

    const WindowRun few = run_window(10, Mode::single, 2s);
    target(state, "single_mode_allocations", static_cast<double>(few.steady_allocations), 0, 0);
    target(state, "more_draw_calls_than_for_10", full.draw_calls - few.draw_calls, 0, 0);
  }
}
BENCHMARK(window_at_1080_objects)->Apply(once);

}  // namespace
}  // namespace looplab::bench
