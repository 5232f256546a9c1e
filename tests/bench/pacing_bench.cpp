// Real threads on the real clock, against the same settings on the virtual one.
#include <fmt/core.h>

#include "engine/experiment/other_load.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/runs.hpp"

namespace looplab::bench {
namespace {

constexpr std::array pacing_cases{
    "mode=multi step-cost=2 fps=60",  // frames and steps at the same rate
    "mode=single frame-cost=15 gpu-cost=9 display=60",
    "mode=single frame-cost=15 gpu-cost=9 display=60 frames-in-flight=2",
    "mode=single frame-cost=15 gpu-cost=9 display=60 frames-in-flight=3",
    "mode=single frame-cost=2 gpu-cost=5 display=60 pacing=late",
    "mode=single frame-cost=10 display=144",
    "mode=single frame-cost=10 display=144 swapchain=vrr",
    "mode=single frame-cost=7 display=60 swapchain=immediate",
    "mode=single frame-cost=7 display=60 swapchain=mailbox frames-in-flight=3",
    "mode=single frame-cost=11 render-cost=4 gpu-cost=9 frames-in-flight=3",
    "mode=pipelined frame-cost=11 render-cost=4 gpu-cost=9",
    "mode=multi frame-cost=11 render-cost=4 step-cost=5 gpu-cost=9 frames-in-flight=3",
    "mode=jobs frame-cost=20 cores=2",
    "mode=jobs frame-cost=20 cores=4",
    "mode=jobs frame-cost=40 cores=8"};

Figures figures_on(ClockKind clock, Settings settings) {
  settings.clock = clock;
  Runner runner(load_scene("contact"), settings, {.duration = 4s, .warmup = 1s});
  runner.advance_to(never);
  return runner.finish().figures;
}

void real_threads_match_the_model(benchmark::State& state) {
  const std::string loop = pacing_cases.at(static_cast<std::size_t>(state.range(0)));
  const Settings settings = test::settings_with("clock=real step=fixed fps=0 " + loop);
  for ([[maybe_unused]] auto pass : state) {
    if (timed_threads(settings) > usable_cores()) {
      state.SetLabel(fmt::format("left out, as it needs {} cores", timed_threads(settings)));
      continue;
    }
    const Figures real = figures_on(ClockKind::real, settings);
    const Figures model = figures_on(ClockKind::modelled, settings);
    const auto latency_ms = [](const Figures& of) {
      return of.timings[Timing::input_latency].mean_ms;
    };
    ratio("rate: " + loop, {"real", real.main_fps}, {"model", model.main_fps}, "FPS", 0.95, 1.05);
    check("latency less the model's, ms: " + loop, latency_ms(real) - latency_ms(model), -2, 2);
  }
}
BENCHMARK(real_threads_match_the_model)->DenseRange(0, pacing_cases.size() - 1)->Apply(once);

}  // namespace
}  // namespace looplab::bench
