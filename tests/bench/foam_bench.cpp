#include <fmt/core.h>

#include "engine/run/casters.hpp"
#include "engine/run/runner.hpp"
#include "engine/sim/arena.hpp"
#include "engine/sim/crowd.hpp"
#include "engine/terrain/workshop.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/plain_foam.hpp"

namespace looplab::bench {
namespace {

struct FoamRun {
  explicit FoamRun(TerrainWay way) {
    const auto scene = load_scene("foam");
    Settings settings = scene->settings;
    settings.casters = scene->foam->unattended_casters;
    settings.terrain = way;
    Runner runner(scene, settings, {.duration = 21s});
    runner.advance_to(1s);
    runner.meter().start_over();

    const Duration lifted = lift_time(runner);
    runner.advance_to(never);
    lifting = lift_time(runner) - lifted;
    figures = runner.finish().figures;
  }

  static Duration lift_time(const Runner& runner) {
    return std::ranges::find(runner.picture().snapshot->ticks, "(Lift out of foam)",
                             &TickKind::name)
        ->time;
  }

  double bursts() const { return static_cast<double>(figures.timings[Timing::edit_delay].count); }
  double burst_ms() const { return figures.timings[Timing::terrain_owner].total_ms / bursts(); }

  Figures figures;
  Duration lifting{};
};

void foam_leaves_the_worlds_thread(benchmark::State& state) {
  for ([[maybe_unused]] auto pass : state) {
    const FoamRun here(TerrainWay::on_owner);
    const FoamRun parallel(TerrainWay::parallel);
    state.counters["inline_sim_fps"] = here.figures.sim_fps;
    state.counters["parallel_burst_ms"] = parallel.burst_ms();
    state.counters["lifting_ms_a_burst"] = to_ms(parallel.lifting) / parallel.bursts();
    state.counters["with_lifting"] =
        here.burst_ms() / (parallel.burst_ms() + to_ms(parallel.lifting) / parallel.bursts());
    target(state, "inline_burst_ms", here.burst_ms(), 30, 45);
    target(state, "bursts_a_second", parallel.bursts() / 20, 7.9, 8.1);
    ratio("a burst on the world's thread", {"inline", here.burst_ms()},
          {"parallel", parallel.burst_ms()}, "ms", 76);
    target(state, "sim_fps", parallel.figures.sim_fps, 59.7, 60.3);
    target(state, "edit_delay_p99_ms", parallel.figures.timings[Timing::edit_delay].p99_ms, 0, 150);
  }
}
BENCHMARK(foam_leaves_the_worlds_thread)->Apply(once);

/// Box2D finds the contacts of new colliders in its next step. A burst also moves bodies, which
/// hides that, so here every collider under the resting crowd is replaced by a copy of itself.
void foam_colliders(benchmark::State& state) {
  Scene scene = *load_scene("foam");
  scene.sleep = false;
  Arena arena(scene, 1);
  arena.set_bounds(scene.bounds);
  resize_crowd(arena, scene, scene.settings);
  const RealClock clock;
  const auto solve = [&] {
    const Time start = clock.now();
    arena.world.solve(Seconds(1.0 / 60));
    return clock.now() - start;
  };
  for (int step = 0; step < 600; ++step) solve();
  Tally usual;
  Tally after;
  std::size_t edges = 0;
  for ([[maybe_unused]] auto pass : state) {
    for (int step = 0; step < 6; ++step) solve();
    usual.add(solve());
    edges = 0;
    for (std::size_t patch = 0; const auto& outline : arena.foam->terrain()->outlines) {
      arena.world.set_ground(patch++, *outline, {});
      edges += outline->size();
    }
    after.add(solve());
  }
  state.counters["edges"] = static_cast<double>(edges);
  state.counters["usual_us"] = usual.mean_ms() * 1000;
  state.counters["added_us"] = (after.mean_ms() - usual.mean_ms()) * 1000;
}
BENCHMARK(foam_colliders)->Iterations(500);

/// The same bursts on each size of pool, by turns, and on the plain reference.
void foam_job(benchmark::State& state) {
  const auto scene = load_scene("foam");
  const Grid grid = Grid::covering(scene->bounds.size, scene->foam->cell);
  Settings settings = scene->settings;
  settings.casters = most_casters;
  for ([[maybe_unused]] auto pass : state) {
    std::vector<Workshop> workshops(most_workers, Workshop(grid));
    std::vector<Duration> took(most_workers);
    test::PlainFoam plain(grid);
    Duration plain_took{};
    PerFoamPhase<Duration> phases{};
    PerFoamPhase<double> cells{};
    Casters casters;
    const RealClock clock;
    for (int burst = 0; burst < 24; ++burst) {
      casters.advance(Seconds(1), 1);
      const std::vector<FoamEdit> edits = *casters.take_burst(settings, scene->bounds.size);
      for (int i = 0; i < most_workers; ++i) {
        Pool pool(static_cast<int>(i) + 1);
        const JobResult result = workshops[i].run(edits, pool);
        took[i] += result.times.whole;
        for (std::size_t phase = 0; i == 0 && phase < phases.size(); ++phase) {
          phases.at(phase) += result.times.phases.at(phase);
          cells.at(phase) += static_cast<double>(result.cells.at(phase));
        }
      }
      const Time start = clock.now();
      for (const FoamEdit& edit : edits) plain.apply(edit);
      plain_took += clock.now() - start;
    }
    const Time start = clock.now();
    plain.compute_normals();
    const double plain_normals =
        grid.inner().width() * grid.inner().height() / to_seconds(clock.now() - start);

    for (std::size_t phase = 0; phase < phases.size(); ++phase) {
      fmt::print("  {:13}{:6.0f} million cells a second, {:3.0f}% of a job\n",
                 foam_phase_names.at(phase), cells.at(phase) / to_seconds(phases.at(phase)) / 1e6,
                 100 * to_ms(phases.at(phase)) / to_ms(took[0]));
    }
    const double ours = cells[0] / to_seconds(phases[0] + phases[1]);
    fmt::print(
        "  painted and smoothed: {:.0f} million cells a second, plain {:.0f}; plain normals "
        "{:.0f}\n",
        ours / 1e6, cells[0] / to_seconds(plain_took) / 1e6, plain_normals / 1e6);
    for (int i = 1; i < most_workers; ++i)
      state.counters[fmt::format("speed_up_{}", i + 1)] = to_ms(took[0]) / to_ms(took[i]);
    ratio("foam kernels", {"plain", to_ms(plain_took)}, {"ours", to_ms(phases[0] + phases[1])},
          "ms", 4);
  }
}
BENCHMARK(foam_job)->Apply(once);

}  // namespace

}  // namespace looplab::bench
