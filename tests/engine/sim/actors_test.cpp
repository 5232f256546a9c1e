#include <gmock/gmock.h>

#include "engine/scene/scene_file.hpp"
#include "tests/engine/tick/wind_example.hpp"
#include "tests/support/files.hpp"
#include "tests/support/recorded_run.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

struct TicksScene : testing::Test {
  const Snapshot& after(int steps) {
    for (int i = 0; i < steps; ++i) simulation.step(Seconds(1.0 / 15));
    simulation.write(snapshot);
    return snapshot;
  }

  // Bodies of assets/scenes/ticks.json.
  static constexpr std::size_t leader = 0;
  static constexpr std::size_t early = 1;
  static constexpr std::size_t late = 2;
  static constexpr std::size_t shuttle = 4;

  std::shared_ptr<const Scene> scene = load_scene("ticks");
  Probe probe;
  Simulation simulation{scene, scene->settings, probe};
  Snapshot snapshot;
};

TEST_F(TicksScene, AFollowerLagsAStepInPrePhysicsButNotInPostPhysics) {
  const auto& bodies = after(10).bodies;
  EXPECT_FLOAT_EQ(bodies[early].pose.position.x, bodies[leader].previous.position.x);
  EXPECT_FLOAT_EQ(bodies[late].pose.position.x, bodies[leader].pose.position.x);
  EXPECT_NEAR(bodies[late].pose.position.x - bodies[early].pose.position.x, 8.0 / 15, 1e-4);

  simulation.apply(SetTicks{"Early follower", {TickGroup::post_physics}});
  after(1);
  EXPECT_FLOAT_EQ(bodies[early].pose.position.x, bodies[leader].pose.position.x);
}

TEST_F(TicksScene, AnActorStopsWhileItsComponentRunsOn) {
  const BodyView moving = after(15).bodies[shuttle];
  EXPECT_NEAR(moving.pose.position.x, -11.5 + 2.5, 1e-3);
  const BodyView stopped = after(45).bodies[shuttle];  // its switch went at 3 s
  EXPECT_EQ(stopped.pose.position, stopped.previous.position);
  EXPECT_NEAR(stopped.pose.angle - stopped.previous.angle, 2.0 / 15, 1e-4);
}

TEST_F(TicksScene, OnALongIntervalAPatrolKeepsToItsPathAndAMotorToItsRate) {
  simulation.apply(SetTicks{"Shuttle / Switch", {.enabled = false}});
  simulation.apply(SetTicks{"Shuttle", {.interval = 2s}});
  simulation.apply(SetTicks{"Shuttle / Motor", {.interval = 2s}});
  const Pose pose = after(50 * 15).bodies[shuttle].pose;
  EXPECT_NEAR(pose.position.x, -11.5 + 5, 1e-2);  // 125 m, on a round trip of 12
  EXPECT_NEAR(std::sin(pose.angle), std::sin(100), 1e-2);
}

TEST_F(TicksScene, AnEmitterKeepsToItsIntervalAndItsLimit) {
  EXPECT_EQ(after(30).census.bodies, 1 + 4);
  EXPECT_EQ(after(600).census.bodies, 1 + 7);
  EXPECT_EQ(snapshot.census.escaped, 0);
}

TEST(Actors, OverlapChangesNothingAndTickEditsAndSceneChangesReplay) {
  std::vector<std::uint64_t> hashes;
  for (const bool overlap : {false, true}) {
    Runner runner(contact(), settings_with());
    const RecordedRun recorded(runner);
    runner.advance_to(1s);
    Settings settings = load_scene("ticks")->settings;
    settings.overlap = overlap;
    settings.ticks = 500;
    ASSERT_TRUE(runner.post(LoadScene{load_scene("ticks"), settings}));
    ASSERT_TRUE(runner.post(SetTicks{"(Empty actors)", {TickGroup::during_physics}}));
    ASSERT_TRUE(runner.post(SetTicks{"Shuttle / Motor", {TickGroup::post_physics, 333ms}}));
    runner.advance_to(9s);
    const Summary summary = runner.finish();
    EXPECT_EQ(summary.scene, "Ticks");
    hashes.push_back(summary.state_hash);
    EXPECT_EQ(first_difference(recorded.read()), std::nullopt);
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Actors, EscapeDetectionIsATickThatCanBeTurnedOff) {
  Runner runner(contact(), settings_with("hz=4 speed=7"));
  ASSERT_TRUE(runner.post(SetTicks{"(Detect escapes)", {.enabled = false}}));
  runner.advance_to(10s);
  EXPECT_EQ(runner.picture().snapshot->census.escaped, 0);
  ASSERT_TRUE(runner.post(SetTicks{"(Detect escapes)", {TickGroup::pre_physics}}));
  runner.advance_to(11s);
  EXPECT_GT(runner.picture().snapshot->census.escaped, 0);
}

TEST(Actors, EmptyTicksRunAsAskedUnderBothSchedulers) {
  const auto modelled_ms = [](const std::string& changes) {
    return run_for(2s, "ticks=6000 " + changes).figures.timings[Timing::tick].total_ms;
  };
  for (const auto& [design, ns] : {std::pair{"scheduler=looplab", 2},
                                   {"tick-owner=components", 2},
                                   {"scheduler=task-queue", 20}}) {
    EXPECT_NEAR(modelled_ms(design), 120 * 6000 * ns / 1e6, 1e-6);
    EXPECT_NEAR(modelled_ms(design + std::string(" tick-state=interval")), 2 * 6000 * ns / 1e6,
                1e-6);
    EXPECT_EQ(modelled_ms(design + std::string(" tick-state=disabled")), 0);
  }
}

TEST(Actors, AMistakeInTheFileIsNamed) {
  const auto refusal = [](const std::string& actors) {
    return message_of(ErrorCode::bad_file, [&] {
      scene_with(R"("bodies": [{}, {"type": "kinematic"}], "actors": [)" + actors + "]");
    });
  };
  EXPECT_THAT(refusal(R"({"name": "a", "body": 2})"), HasSubstr("outside the range 0 to 1"));
  EXPECT_THAT(refusal(R"({"name": "a", "body": 0}, {"name": "a", "body": 1})"),
              HasSubstr("already taken"));
  EXPECT_THAT(refusal(R"({"name": "a", "body": 0, "does": {"motor": {"spin": 1}}})"),
              HasSubstr("kinematic"));
  EXPECT_THAT(
      refusal(
          R"({"name": "a", "body": 1, "does": {"motor": {"spin": 1}}, "group": "duringphysics"})"),
      HasSubstr("cannot reach"));
}

TEST(Actors, TheExampleInTheManualWorks) {
  const std::string manual = contents_of(LOOPLAB_SOURCE_DIR "/docs/ticks.md");
  const std::size_t start = manual.find("struct Wind");
  EXPECT_THAT(contents_of(LOOPLAB_SOURCE_DIR "/tests/engine/tick/wind_example.hpp"),
              HasSubstr(manual.substr(start, manual.find("```", start) - start)));

  Probe probe;
  Simulation simulation(
      scene_with(R"("gravity": [0, 0], "bodies": [{"shapes": [{"box": [1, 1]}]}])"), {}, probe);
  Wind wind(simulation);
  for (int i = 0; i < 100; ++i) simulation.step(10ms);
  EXPECT_NEAR(simulation.kinetic_energy(), 2, 1e-3);  // 1 kg at 2 m/s
}

}  // namespace
}  // namespace looplab::test
