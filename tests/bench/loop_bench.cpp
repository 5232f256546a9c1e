#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

void rates_meet_their_caps(benchmark::State& state) {
  for ([[maybe_unused]] auto pass : state) {
    Settings settings = contact_settings(100);
    settings.fps = settings.hz = static_cast<double>(state.range(0));
    Runner runner(load_scene("contact"), settings, {.duration = 5s});
    runner.advance_to(never);
    const Figures figures = runner.finish().figures;
    ratio("frame rate over its cap", {"frames", figures.main_fps}, {"cap", settings.fps},
          "a second", 0.995, 1.005);
    ratio("step rate over its cap", {"steps", figures.sim_fps}, {"cap", settings.hz}, "a second",
          0.995, 1.005);
  }
}
BENCHMARK(rates_meet_their_caps)->Arg(30)->Arg(60)->Arg(144)->Arg(240)->Apply(once);

void full_overload(benchmark::State& state) {
  for ([[maybe_unused]] auto pass : state) {
    Settings settings = contact_settings(360);
    settings.overload = 3'000'000;
    Runner runner(load_scene("contact"), settings, {.duration = 3s});
    runner.advance_to(never);
    const Figures figures = runner.finish().figures;
    state.counters["multiply_ns"] = figures.timings[Timing::frame_work].mean_ms / 3;
    target(state, "overloaded_main_fps", figures.main_fps, 0, 20);
    target(state, "overloaded_sim_fps", figures.sim_fps, 59.7, 60.3);
  }
}
BENCHMARK(full_overload)->Apply(once);

}  // namespace
}  // namespace looplab::bench
