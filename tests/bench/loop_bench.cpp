#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

struct StageTotals final : Observer {
  void on_span(const Span& span) override {
    totals.at(static_cast<std::size_t>(span.stage)) += span.end - span.begin;
  }
  double ms(Stage stage) const { return to_ms(totals.at(static_cast<std::size_t>(stage))); }

  std::array<Duration, stage_names.size()> totals{};
};

/// A whole step with its snapshot, against the time inside b2World::Step in the same steps.
void step_overhead(benchmark::State& state) {
  for ([[maybe_unused]] auto pass : state) {
    StageTotals stages;
    Runner runner(load_scene("contact"), contact_settings(1080), {.steps = 600});
    runner.meter().add_observer(stages);
    runner.advance_to(never);
    runner.finish();
    state.counters["box2d_ms"] = stages.ms(Stage::physics) / 600;
    target(state, "step_over_box2d", stages.ms(Stage::step) / stages.ms(Stage::physics), 1, 1.10);
  }
}
BENCHMARK(step_overhead)->Apply(once);

void rates_meet_their_caps(benchmark::State& state) {
  for ([[maybe_unused]] auto pass : state) {
    Settings settings = contact_settings(100);
    settings.fps = settings.hz = static_cast<double>(state.range(0));
    Runner runner(load_scene("contact"), settings, {.duration = 5s});
    runner.advance_to(never);
    const Figures figures = runner.finish().figures;
    target(state, "main_over_cap", figures.main_fps / settings.fps, 0.995, 1.005);
    target(state, "sim_over_cap", figures.sim_fps / settings.hz, 0.995, 1.005);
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
    target(state, "main_fps", figures.main_fps, 0, 20);
    target(state, "sim_fps", figures.sim_fps, 59.7, 60.3);
  }
}
BENCHMARK(full_overload)->Apply(once);

}  // namespace
}  // namespace looplab::bench
