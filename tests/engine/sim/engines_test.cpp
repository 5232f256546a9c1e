// The whole sandbox on each engine, and changing from one to another.
#include <gmock/gmock.h>

#include "engine/core/assets.hpp"
#include "engine/metrics/formats.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/sim/arena.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_scene.hpp"
#include "tests/support/recorded_run.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

class EachEngine : public EngineTest {
 protected:
  Settings on_it(Settings settings) const {
    settings.clock = ClockKind::modelled;
    settings.engine = GetParam();
    return settings;
  }

  Summary run_contact(const std::string& changes, RunLimits limits) const {
    Runner runner(contact(), on_it(settings_with(changes)), limits);
    runner.advance_to(never);
    return runner.finish();
  }
};

INSTANTIATE_TEST_SUITE_P(Sandbox, EachEngine, testing::ValuesIn(all_engines), engine_name);

EngineKind other_than(EngineKind engine) {
  return engine == EngineKind::box2d ? EngineKind::chipmunk : EngineKind::box2d;
}

TEST_P(EachEngine, EveryBuiltInSceneRunsKeepsItsBodiesAndReplays) {
  for (const std::string_view name : built_in_names("scene")) {
    const auto scene = load_scene(std::string(name));
    Settings settings = on_it(scene->settings);
    settings.objects = 60;
    Runner runner(scene, settings, {.duration = 2s});
    const RecordedRun recorded(runner);
    runner.advance_to(never);
    EXPECT_EQ(runner.finish().census.escaped, 0) << name;
    EXPECT_EQ(first_difference(recorded.read()), std::nullopt) << name;
  }
}

TEST_P(EachEngine, EveryFixedStepLoopReachesTheSameState) {
  const std::uint64_t hash = run_contact("objects=100", {.steps = 90}).state_hash;
  for (const char* loop : {"mode=single step=fixed", "mode=single step=accumulator frame-cost=40",
                           "step=accumulator step-spike=80 handoff=queue", "overlap=on",
                           "solver-threads=3", "show-contacts=on"}) {
    EXPECT_EQ(run_contact(std::string("objects=100 ") + loop, {.steps = 90}).state_hash, hash)
        << loop;
  }
}

TEST_P(EachEngine, TheCrowdHoldsItsEnergyTurnsGreenAndEscapesOnlyUnderLongSteps) {
  const Summary steady = run_contact("objects=200", {.duration = 4s});
  EXPECT_NEAR(steady.figures.accuracy.energy_change().value(), 0, 1e-4);
  EXPECT_GT(steady.census.collided, 180);
  EXPECT_EQ(steady.census.escaped, 0);
  EXPECT_GT(run_contact("objects=200 mode=single frame-cost=200", {.duration = 4s}).census.escaped,
            3);
}

TEST_P(EachEngine, FoamCarriesBodiesAndLiftsThoseThatItBuries) {
  const auto scene = scene_with(R"("bounds": {"width": 8, "height": 8},
      "foam": {"cell": 0.05, "strokes": [{"from": [-4, -3.5], "to": [4, -3.5], "radius": 1.5}]},
      "bodies": [{"position": [-1, 1]}, {"position": [1, -2.5]}])");
  Runner runner(scene, on_it({}));
  runner.advance_to(4s);
  const Snapshot& last = *runner.picture().snapshot;
  const float surface = last.terrain->height_over({0, -2.5F}, 2).value();
  for (const BodyView& body : last.bodies) EXPECT_NEAR(body.pose.position.y, surface + 0.25, 0.08);
}

TEST_P(EachEngine, NoValidSceneAbortsItThroughEditsAndSwitches) {
  check_property(
      [&](std::uint32_t seed) {
        SceneDice dice(seed);
        const auto scene = checked(dice.scene());
        Settings settings = on_it(scene->settings);
        Probe probe;
        Simulation simulation(scene, settings, probe);
        for (int step = 0; step < 30; ++step) {
          if (step == 10) simulation.apply(EditScene{checked(dice.scene())});
          if (step == 20 || step == 22) settings.engine = other_than(settings.engine);
          simulation.apply(Configure{settings});
          simulation.step(Seconds(dice.size(1e-9F, 0.02F, 1)));
          simulation.measure_error(simulation.motion());
          RC_ASSERT(std::isfinite(simulation.kinetic_energy()));
        }
      },
      100);
}

TEST_P(EachEngine, SwitchingKeepsEveryPoseVelocityAndJoint) {
  for (const char* name : {"car", "tumbler", "foam"}) {
    const auto scene = load_scene(name);
    Settings settings = on_it(scene->settings);
    Probe probe;
    Simulation simulation(scene, settings, probe);
    for (int step = 0; step < 90; ++step) simulation.step(Seconds(1.0 / 60));
    const std::uint64_t before = simulation.state_hash();
    const double joules = simulation.kinetic_energy();

    settings.engine = other_than(GetParam());
    simulation.apply(Configure{settings});
    EXPECT_EQ(simulation.state_hash(), before) << name;
    EXPECT_NEAR(simulation.kinetic_energy(), joules, joules * 1e-4) << name;
    for (int step = 0; step < 60; ++step) simulation.step(Seconds(1.0 / 60));
    EXPECT_LT(simulation.measure_error(simulation.motion()).joint_error_m, 0.05) << name;
    EXPECT_EQ(simulation.census().escaped, 0) << name;
  }
}

TEST_P(EachEngine, ASwitchIsRecordedEvenInMidDrag) {
  Runner runner(contact(), on_it(settings_with()));
  const RecordedRun recorded(runner);
  runner.advance_to(500ms);
  const Snapshot& now = *runner.picture().snapshot;
  ASSERT_TRUE(runner.post(Grab{now.bodies[0].id, {}, now.epoch}) && runner.post(Drag{{3, 4}}));
  Settings settings = runner.settings();
  settings.engine = other_than(GetParam());
  runner.configure(settings);
  runner.advance_to(3s);
  EXPECT_LT(length(runner.picture().snapshot->bodies[0].pose.position - Vec2{3, 4}), 0.1);
  runner.finish();

  Recording recording = recorded.read();
  EXPECT_EQ(first_difference(recording), std::nullopt);
  std::erase_if(recording.commands,
                [](const auto& c) { return settings_in(c.command) != nullptr; });
  EXPECT_NE(first_difference(recording), std::nullopt);
}

TEST_P(EachEngine, ARecordingSaysWhenItsEngineHadAnotherVersion) {
  Runner runner(contact(), on_it(settings_with()), {.steps = 1});
  const RecordedRun recorded(runner);
  runner.advance_to(never);
  runner.finish();
  const auto mismatch_if_changed = [&](EngineKind engine) {
    std::string text = recorded.text();
    const std::string_view version = about(engine).version;
    return engine_mismatch(recording_from(text.replace(text.find(version), version.size(), "9.9")));
  };
  EXPECT_FALSE(engine_mismatch(recorded.read()));
  EXPECT_FALSE(mismatch_if_changed(other_than(GetParam())));
  const EngineMismatch found = mismatch_if_changed(GetParam()).value();
  EXPECT_EQ(found.recorded, std::string(about(GetParam()).name) + " 9.9");
  EXPECT_EQ(found.here, about(GetParam()).title());
}

TEST_P(EachEngine, EveryCsvFileNamesIt) {
  const std::array files{make_rows_csv(), make_frames_csv(), make_escapes_csv(), make_motion_csv(),
                         make_histogram_csv()};
  Runner runner(contact(), on_it(settings_with("hz=3 speed=4")), {.duration = 5s});
  for (const auto& file : files) runner.meter().add_observer(*file);
  runner.advance_to(never);
  runner.finish();
  for (const auto& file : files) {
    EXPECT_THAT(
        Csv(file->text + file->tail()).texts("engine"),
        testing::AllOf(testing::Not(testing::IsEmpty()),
                       testing::Each(GetParam() == EngineKind::box2d ? "box2d" : "chipmunk")));
  }
}

}  // namespace
}  // namespace looplab::test
