// Joints and live edits, and the physics against its formulas.
#include <gmock/gmock.h>

#include <numbers>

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

constexpr double pi = std::numbers::pi;

struct Bench {
  explicit Bench(const std::string& members)
      : scene(scene_with(members)), simulation(scene, {.watch = 1}, probe) {}

  void run(double seconds) {
    for (int step = 0; step < std::lround(seconds * 1000); ++step) simulation.step(1ms);
  }
  BodyView body(std::size_t index) const {
    Snapshot snapshot;
    simulation.write(snapshot);
    return snapshot.bodies.at(index);
  }
  void edit(const std::function<void(Scene&)>& change) {
    Scene next = *scene;
    change(next);
    simulation.apply(EditScene{scene = checked(next)});
  }
  /// Between two times that the watched body's x rises through 0.
  double period() {
    std::vector<double> times;
    for (float x = simulation.motion().position.x; times.size() < 2;
         x = simulation.motion().position.x) {
      run(0.001);
      if (x < 0 && simulation.motion().position.x >= 0)
        times.push_back(simulation.simulated().count());
    }
    return times[1] - times[0];
  }

  Probe probe;
  std::shared_ptr<const Scene> scene;
  Simulation simulation;
};

TEST(Formulas, FreeFallKeepsItsEnergy) {
  Bench bench(R"("bodies": [{"position": [0, 7], "shapes": [{"box": [2, 1]}]}])");
  EXPECT_NEAR(bench.simulation.motion().total_j(), 2 * 10 * (7 + 15.75 / 2), 1e-3);
  bench.run(1);
  const Motion motion = bench.simulation.motion();
  EXPECT_NEAR(motion.position.y, 7 - 10.0 / 2, 0.01);
  EXPECT_NEAR(motion.speed_m_s, 10, 0.001);
  EXPECT_NEAR(motion.total_j(), 2 * 10 * (7 + 15.75 / 2), 0.2);
}

TEST(Formulas, APendulumAndASpringHaveTheirPeriods) {
  const std::string bob =
      R"("solver": {"sleep": false}, "bodies": [{"position": [0, 0], "velocity": [0.3, 0], "shapes": [{"circle": 0.05}]}], "joints": )";
  EXPECT_NEAR(Bench(bob + R"([{"type": "hinge", "body": 1, "at": [0, 4]}])").period(),
              2 * pi * std::sqrt(4.0 / 10), 0.005);
  EXPECT_NEAR(Bench(bob + R"([{"type": "rope", "body": 1, "base_at": [0, 4]}])").period(),
              2 * pi * std::sqrt(4.0 / 10), 0.02);
  for (const std::string plain : {"true", "false"}) {
    Bench spring(
        R"("gravity": [0, 0], "bodies": [{"velocity": [2, 0], "shapes": [{"box": [1, 2]}]}], "joints": [{"type": "spring", "body": 1, "base_at": [-5, 0], "stiffness": 50, "plain_force": )" +
        plain + "}]");
    EXPECT_NEAR(spring.period(), 2 * pi * std::sqrt(2.0 / 50), 0.003);
    spring.run(0.3);
    EXPECT_NEAR(spring.simulation.motion().total_j(), 4, 0.3);
  }
}

TEST(Formulas, ACollisionKeepsItsMomentum) {
  for (const double restitution : {0.0, 0.5, 1.0}) {
    Bench bench(
        R"("gravity": [0, 0], "bodies": [{"position": [-2, 0], "velocity": [4, 0], "shapes": [{"circle": 0.5}]},
        {"material": {"density": 3, "restitution": )" +
        std::to_string(restitution) + R"(}, "shapes": [{"circle": 0.5}]}])");
    bench.run(0.5);
    EXPECT_NEAR(bench.body(0).velocity.x + 3 * bench.body(1).velocity.x, 4, 1e-4);
    EXPECT_NEAR(bench.body(1).velocity.x - bench.body(0).velocity.x, 4 * restitution, 1e-3);
  }
}

TEST(Joints, MotorsDriveLimitsStopAndAWeldHolds) {
  Bench bench(R"("bodies": [{}, {"position": [3, 0]}, {"position": [-3, 0]}], "joints": [
      {"type": "hinge", "body": 1, "motor": {"speed": 2}, "limits": [0, 1.5]},
      {"type": "slider", "body": 2, "direction": 1.5707963, "motor": {"speed": 2}, "limits": [0, 1.5]},
      {"type": "weld", "body": 3, "at": [-4, 0]}])");
  bench.run(0.5);
  EXPECT_NEAR(bench.body(0).pose.angle, 1, 0.01);
  EXPECT_NEAR(bench.body(1).pose.position.y, 1, 0.01);
  bench.run(0.5);
  EXPECT_NEAR(bench.body(0).pose.angle, 1.5, 0.04);
  EXPECT_NEAR(bench.body(1).pose.position.y, 1.5, 0.01);
  EXPECT_NEAR(bench.body(2).pose.position.y, 0, 0.01);
}

TEST(LiveEdit, ChangesWhatItTouchesAndLetsTheRestRunOn) {
  Bench bench(
      R"("gravity": [0, 0], "bodies": [{"velocity": [1, 0]}, {"position": [0, 3], "velocity": [1, 0]}])");
  bench.run(1);
  bench.edit([](Scene& scene) {
    scene.bodies[0].material.density = 4;
    scene.bodies[1].pose.position = {-5, 3};
    add_body(scene, {.type = BodyType::fixed, .pose = {{0, -5}}, .shapes = {Circle{1}}});
  });
  EXPECT_NEAR(bench.body(0).pose.position.x, 1, 1e-3);
  EXPECT_NEAR(bench.simulation.kinetic_energy(), 0.625, 1e-5);
  EXPECT_EQ(bench.body(1).pose.position.x, -5);
  EXPECT_EQ(bench.simulation.census().bodies, 2);

  bench.edit([](Scene& scene) { remove_bodies(scene, {1}); });
  EXPECT_EQ(bench.simulation.census().objects, 1);
  EXPECT_EQ(bench.body(0).form, 1);  // the new wall, now the second of the scene's bodies
}

TEST(LiveEdit, DeletingAJointedAndDraggedBodyIsClean) {
  Bench bench(R"("bodies": [{}, {"position": [2, 0]}], "joints": [{"type": "hinge", "body": 1},
      {"type": "spring", "body": 2, "base": 1, "plain_force": true}, {"type": "weld", "body": 2, "base": 1}])");
  bench.simulation.apply(Grab{bench.body(0).id, {}, 1});
  bench.simulation.apply(Drag{{3, 3}});
  bench.run(0.1);
  const Scene whole = *bench.scene;
  bench.edit([](Scene& scene) { remove_bodies(scene, {1}); });
  EXPECT_TRUE(bench.scene->joints.empty());
  bench.simulation.apply(Drag{{4, 4}});
  bench.run(3);
  bench.simulation.apply(Release{});
  EXPECT_LT(bench.body(0).pose.position.y, -7);
  bench.edit([&](Scene& scene) { scene = whole; });
  EXPECT_NEAR(length(bench.body(0).pose.position - bench.body(1).pose.position), 2, 0.05);
}

TEST(LiveEdit, IsRecordedAndReplaysInBothModes) {
  for (const char* mode : {"mode=single", "mode=multi"}) {
    Scene scene = *load_scene("car");
    Runner runner(load_scene("car"), settings_with(mode));
    const RecordedRun recorded(runner);
    SceneDice dice(1);
    for (int edit = 0; edit < 12; ++edit) {
      scene.name = edit % 2 == 0 ? "車" : "軌";
      add_emitter(scene, dice.point(7), dice.point(5));
      if (edit % 3 == 2) remove_bodies(scene, {edit});
      runner.set_paused(edit % 4 == 3);
      ASSERT_TRUE(runner.post(EditScene{checked(scene)}));
      runner.advance_to(100ms * (edit + 1));
    }
    runner.finish();
    const Recording recording = recorded.read();
    EXPECT_EQ(std::get<EditScene>(recording.commands.back().command).scene->source,
              scene_text(scene));
    EXPECT_EQ(first_difference(recording), std::nullopt);
  }
}

TEST(Extremes, NoValidSceneAbortsBox2DOrLeavesANonFiniteBody) {
  check_property(
      [](std::uint32_t seed) {
        SceneDice dice(seed);
        const auto scene = checked(dice.scene());
        Probe probe;
        Simulation simulation(scene, scene->settings, probe);
        for (int step = 0; step < 30; ++step) {
          simulation.step(Seconds(dice.size(1e-9F, 0.02F, 1)));
          RC_ASSERT(std::isfinite(simulation.kinetic_energy()));
        }
      },
      300);
}

TEST(Extremes, AWorldThatGoesNonFinitePausesAndSaysWhy) {
  // Which scenes do differs between processors, so take the first.
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    const auto scene = checked(SceneDice(seed).scene());
    const Settings settings = settings_with("hold-energy=off");
    Runner watched(scene, settings);
    Display window;
    for (int frame = 0; frame < 10; ++frame) watched.frame(window);
    const std::optional<std::string> why = watched.take_breakdown();
    if (!why) continue;
    EXPECT_THAT(*why, testing::HasSubstr("became infinite"));
    EXPECT_TRUE(watched.paused());
    EXPECT_EQ(message_of(ErrorCode::not_finite, [&] { Runner(scene, settings).advance_to(1s); }),
              *why);
    return;
  }
  FAIL() << "no scene broke down";
}

TEST(MotionCsv, HasTheWatchedBodyAndTheEnergyOfEachStep) {
  const auto csv = make_motion_csv();
  Runner runner(scene_with(R"("bodies": [{"id": 5, "position": [1, 0]}])"),
                settings_with("watch=5 hz=10 hold-energy=off"), {.steps = 2});
  runner.meter().add_observer(*csv);
  runner.advance_to(never);
  runner.finish();
  const Csv rows(csv->text);
  EXPECT_THAT(rows.numbers("speed_m_s"), testing::ElementsAre(1, 2));
  EXPECT_THAT(rows.numbers("y_m"), has_box2d_2() ? testing::ElementsAre(-0.1, -0.3)
                                                 : testing::ElementsAre(-0.0625, -0.225));
  EXPECT_THAT(rows.numbers("kinetic_j"), testing::ElementsAre(0.125, 0.5));
}

}  // namespace

}  // namespace looplab::test
