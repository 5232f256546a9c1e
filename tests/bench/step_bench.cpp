// A whole step of ours beside the bare engine. Both start from the same bodies, and take turns.
#include <fmt/core.h>

#include "app/cli/run_files.hpp"
#include "engine/time/real_clock.hpp"
#include "tests/bench/bare_engine.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

/// Its energy is held as ours is, or its bodies would speed up and cost more. That is not timed.
double step_ms(BareEngine& engine) {
  const double before = engine.energy();
  const RealClock clock;
  engine.step();
  const double took = to_ms(clock.now());
  engine.scale_velocities(static_cast<float>(std::sqrt(before / engine.energy())));
  return took;
}

/// Ours is a whole turn of the loop: ticks, the solver's error, snapshot, statistics, and the
/// recording with its hash.
void whole_step(benchmark::State& state) {
  Settings settings = contact_settings(static_cast<int>(state.range(1)));
  settings.engine = static_cast<EngineKind>(state.range(0));
  settings.mode = Mode::single;
  settings.step = StepPolicy::fixed;
  settings.fps = 0;
  const std::string engine = about(settings.engine).title();
  for ([[maybe_unused]] auto pass : state) {
    Runner runner(load_scene("contact"), settings);
    const RunFiles files({}, runner, MeasurementWriter::History::keep);
    runner.frame();
    const auto make = settings.engine == EngineKind::box2d ? make_bare_box2d : make_bare_chipmunk;
    const std::unique_ptr<BareEngine> bare = make(*runner.picture().snapshot);

    constexpr int warm_up = 60;
    const int turns = settings.objects > 2000 ? 400 : 4000;
    std::vector<double> ours_ms;
    std::vector<double> bare_ms;
    for (int turn = -warm_up; turn < turns; ++turn) {
      const RealClock clock;
      runner.frame();
      const double ours = to_ms(clock.now());
      const double theirs = step_ms(*bare);
      if (turn < 0) continue;
      ours_ms.push_back(ours);
      bare_ms.push_back(theirs);
    }
    // A side whose bodies had leaked away would have less to do.
    const Snapshot& last = *runner.picture().snapshot;
    const int inside = std::min(bare->count_inside(last.bounds), last.census.bodies);
    const std::string name = fmt::format("{}, {} bodies", engine, settings.objects);
    target(state, name + ": inside", static_cast<double>(inside) / settings.objects, 0.99, 1);
    ratio(name + ": a whole step", {"ours", median(ours_ms)}, {"bare", median(bare_ms)}, "ms", 0,
          engine.starts_with("Box2D 2") ? 1.05 : 1.08);
  }
}
BENCHMARK(whole_step)->ArgsProduct({{0, 1}, {1080, 10'000}})->Apply(once);

}  // namespace
}  // namespace looplab::bench
