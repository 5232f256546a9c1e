#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/sim/arena.hpp"
#include "tests/support/recorded_run.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

constexpr Seconds dt(1.0 / 60);

std::shared_ptr<const Scene> coarse_foam() {
  return scene_with(
      R"("crowd": {}, "foam": {"cell": 0.1, "strokes": [{"from": [-9, -7], "to": [9, -7]}]})");
}

EditFoam spray_at(Vec2 point, Team team = Team::a) {
  return {{{.team = team, .from = point, .to = point, .radius = 2, .kernel_radius = 3}}};
}

/// Pauses, and returns once the world's thread has taken all that was posted.
const Snapshot& settled(Runner& runner) {
  runner.set_paused(true);
  do {
    runner.frame();
  } while (!runner.picture().snapshot->stamp.paused);
  return *runner.picture().snapshot;
}

TEST(Foam, EveryWayGivesTheSameFieldAndReplaysExactly) {
  std::optional<std::uint64_t> first;
  for (const char* way :
       {"terrain=inline", "terrain=async", "terrain=parallel workers=3 tile=17",
        "terrain=parallel workers=8 priority=normal mode=single", "clock=virtual"}) {
    Settings settings = settings_with(fmt::format("clock=real ccd=on hz=500 fps=500 {}", way));
    Runner runner(coarse_foam(), settings);
    const RecordedRun recorded(runner);
    runner.frame();
    for (int i = 0; i < 40; ++i) {
      // Some come during a job, and the way changes during one too.
      EditFoam edit = spray_at({static_cast<float>(i % 13) - 6, -5}, static_cast<Team>(i % 2));
      edit.edits[0].tool = static_cast<FoamTool>(i % 3);
      ASSERT_TRUE(runner.post(edit));
      if (i == 25)
        settings.terrain = static_cast<TerrainWay>((static_cast<int>(settings.terrain) + 1) % 3);
      runner.configure(settings);
      if (i % 3 == 0) runner.frame();
    }
    const std::uint64_t hash = settled(runner).terrain->hash;
    EXPECT_EQ(hash, first.value_or(hash)) << way;
    first = hash;
    ASSERT_TRUE(runner.step_once());
    runner.frame();
    runner.finish();
    EXPECT_EQ(first_difference(recorded.read()), std::nullopt) << way;
  }
}

TEST(Foam, ARecordingOfCastersHoldsTheStepOfEachAdoption) {
  Runner runner(coarse_foam(),
                settings_with("clock=real casters=8 kernel-radius=2 mode=single step=fixed fps=0"));
  const RecordedRun recorded(runner);
  Capture seen;
  runner.meter().add_observer(seen);
  while (std::ranges::count_if(seen.steps, [](const StepSample& s) { return s.job.has_value(); }) <
         2)
    runner.frame();
  runner.finish();
  Recording recording = recorded.read();
  EXPECT_EQ(first_difference(recording), std::nullopt);

  const auto adoption = std::ranges::find_if(recording.commands, [](const RecordedCommand& c) {
    return std::holds_alternative<AdoptFoam>(c.command);
  });
  const std::int64_t step = adoption->step++;
  EXPECT_EQ(first_difference(recording), step);
}

TEST(Foam, AResetOrAQuitDuringAJobIsClean) {
  Runner runner(coarse_foam(), settings_with("clock=real mode=single"));
  runner.frame();
  const std::uint64_t untouched = runner.picture().snapshot->terrain->hash;
  const EditFoam long_job{std::vector(5000, spray_at({}).edits[0])};
  ASSERT_TRUE(runner.post(long_job));
  runner.frame();
  ASSERT_TRUE(runner.post(Reset{}));
  EXPECT_EQ(settled(runner).terrain->hash, untouched);

  ASSERT_TRUE(runner.post(spray_at({5, 5}, Team::b)));
  EXPECT_EQ(settled(runner).terrain->team_at({5, 5}), Team::b);
  EXPECT_EQ(runner.picture().snapshot->terrain->team_at({}), std::nullopt);
  runner.set_paused(false);
  ASSERT_TRUE(runner.post(long_job));
  runner.frame();
}

TEST(Foam, InTheModelOnlyInlineEditsCostTheStepAndWorkersShowSooner) {
  const auto figures = [](const char* way, Observer* observer = nullptr) {
    Runner runner(coarse_foam(), settings_with(fmt::format("casters=4 terrain={}", way)),
                  {.duration = 1100ms});
    if (observer != nullptr) runner.meter().add_observer(*observer);
    runner.advance_to(never);
    return runner.finish().figures.timings;
  };
  Capture seen;
  const auto here = figures("inline");
  const auto async = figures("async");
  const auto parallel = figures("parallel workers=3", &seen);
  EXPECT_EQ(here[Timing::edit_delay].count, 4);
  EXPECT_EQ(parallel[Timing::edit_delay].count, 4);
  EXPECT_GT(here[Timing::terrain_owner].total_ms, here[Timing::terrain_job].total_ms);
  EXPECT_NEAR(async[Timing::terrain_owner].total_ms,
              here[Timing::terrain_owner].total_ms - here[Timing::terrain_job].total_ms, 1e-3);
  EXPECT_NEAR(async[Timing::terrain_job].mean_ms / parallel[Timing::terrain_job].mean_ms, 3, 0.01);
  EXPECT_EQ(std::ranges::max(seen.spans, {}, &Span::worker).worker, 3);
}

const Body& only_body(Simulation& simulation, const Arena*& arena) {
  struct Peek {
    void tick(Arena& own, Seconds /*dt*/) const { *out = &own; }
    const Arena** out;
  } peek{&arena};
  const Tick tick = simulation.ticks().add(peek, {"peek"});
  simulation.step(dt);
  return arena->world.bodies()[0];
}

TEST(Foam, BodiesSlideAndRollOverSeamsWithoutCatching) {
  // The surfaces lie all about a seam between two rows of patches, and most are slightly tilted.
  for (int level = 0; level < 8; ++level) {
    for (const char* shape : {R"({"box": [0.5, 0.3]})", R"({"circle": 0.15})"}) {
      const double y = -1.52 + 0.008 * level;
      Probe probe;
      Simulation simulation(
          scene_with(fmt::format(
              R"("bounds": {{"width": 14, "height": 6}}, "foam": {{"strokes": [{{"from": [-9, {}], "to": [9, {}], "kernel_radius": 6}}]}},
             "bodies": [{{"position": [-6, {}], "velocity": [6, 0], "material": {{"friction": 0}}, "shapes": [{}]}}])",
              y, y + 0.03 * (level % 4), y + 1.1, shape)),
          {}, probe);
      const Arena* arena = nullptr;
      const Body& body = only_body(simulation, arena);
      for (int step = 0; step < 115; ++step) simulation.step(dt);
      EXPECT_GT(body.velocity.x, 5.8) << level << shape;
      EXPECT_NEAR(body.centre.y, y + 1.1, 0.12) << level << shape;
    }
  }
}

TEST(Foam, RisingFoamLiftsEvenASleepingBody) {
  Probe probe;
  Simulation simulation(scene_with(R"("foam": {"cell": 0.1}, "bodies": [{"position": [0, -7.6]}])"),
                        {}, probe);
  const Arena* arena = nullptr;
  const Body& body = only_body(simulation, arena);
  for (int step = 0; step < 120; ++step) simulation.step(dt);
  simulation.apply(EditFoam{{{.from = {-9, -7}, .to = {9, -7}, .radius = 4, .kernel_radius = 2}}});
  simulation.apply(AdoptFoam{1});
  const float surface = *simulation.foam()->terrain()->height_over({0, -7}, 100);
  for (int step = 0; step < 180; ++step) simulation.step(dt);
  EXPECT_GT(surface, -3.5);
  EXPECT_NEAR(body.centre.y, surface + 0.25, 0.1);
}

TEST(Foam, AFieldOverTheLimitIsRefused) {
  EXPECT_THAT(message_of(ErrorCode::bad_file,
                         [] { scene_with(R"("bounds": {"width": 100}, "foam": {})"); }),
              testing::HasSubstr("limit of 4000 cells across"));
}

}  // namespace

}  // namespace looplab::test
