// The solver's three errors against exact answers, and the notices about them.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/metrics/formats.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/physics/world.hpp"
#include "engine/scene/scene_file.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class EachSolver : public EngineTest {
 protected:
  struct Outcome {
    Accuracy accuracy;
    std::vector<std::string_view> notices;
    Snapshot last;
    Csv motion;
  };

  Outcome run(const std::shared_ptr<const Scene>& scene, double hz, RunLimits limits) const {
    Settings settings = scene->settings;
    settings.clock = ClockKind::modelled;
    settings.engine = GetParam();
    settings.hz = hz;
    const auto csv = make_motion_csv();
    Runner runner(scene, settings, limits);
    runner.meter().add_observer(*csv);
    runner.advance_to(never);
    Snapshot last = *runner.picture().snapshot;
    const Summary summary = runner.finish();
    return {summary.figures.accuracy, notices_for(summary.progress, summary.census, settings),
            std::move(last), Csv(csv->text)};
  }
};

INSTANTIATE_TEST_SUITE_P(Errors, EachSolver, testing::ValuesIn(all_engines), engine_name);

// After n steps of h, a velocity of g h n is exact, but the height is off by g h² n / 2: too low if
// the engine moves a body by its new velocity, and too high if by its old one.
TEST_P(EachSolver, AFreeFallsEnergyChangesByHalfAStepsWorth) {
  const double sub_steps = GetParam() == EngineKind::box2d && !has_box2d_2() ? 4 : 1;
  const double height_error = 10 * std::pow(0.1 / sub_steps, 2) * (10 * sub_steps) / 2;
  const double change = (GetParam() == EngineKind::box2d ? -1 : 1) * height_error / (15.75 / 2);
  const Outcome fall = run(scene_with(R"("bodies": [{}])"), 10, {.steps = 10});
  EXPECT_NEAR(fall.accuracy.energy_change().value(), change, 1e-5);
  EXPECT_NEAR(fall.motion.numbers("energy_change").back(), change, 1e-5);
}

TEST_P(EachSolver, AnInelasticImpactHalvesTheEnergyWithoutANotice) {
  const Outcome impact =
      run(scene_with(R"("gravity": [0, 0], "bodies": [{"shapes": [{"circle": 0.5}]},
      {"position": [-2, 0], "velocity": [2, 0], "shapes": [{"circle": 0.5}]}])"),
          240, {.duration = 1s});
  EXPECT_NEAR(impact.accuracy.energy_change().value(), -0.5, 2e-3);
  EXPECT_THAT(impact.notices, IsEmpty());
}

TEST_P(EachSolver, EnergyHasNoChangeFromNothingAndAWarmUpIsLeftOut) {
  EXPECT_FALSE(run(scene_with(R"("gravity": [0, 0], "bodies": [{}])"), 60, {.steps = 5})
                   .accuracy.energy_change());
  const Outcome late = run(load_scene("pendulum"), 60, {.duration = 2s, .warmup = 3s});
  const std::vector<double> total = late.motion.numbers("total_j");
  EXPECT_NEAR(late.accuracy.energy_change().value(), total.back() / total.at(179) - 1, 1e-4);
}

// Each body is caught between two static ones that are 0.2 m too close for it.
TEST_P(EachSolver, OverlapIsTheDepthOfTheShapesAsTheyAreDrawn) {
  for (const char* shape : {R"({"circle": 0.5})", R"({"box": [1, 1]})"}) {
    const Outcome squeezed = run(scene_with(fmt::format(R"("gravity": [0, 0], "bodies": [
        {{"shapes": [{}]}},
        {{"type": "static", "position": [-1.4, 0], "shapes": [{{"box": [2, 4]}}]}},
        {{"type": "static", "position": [1.4, 0], "shapes": [{{"box": [2, 4]}}]}}])",
                                                        shape)),
                                 60, {.steps = 20});
    const BodyView& body = squeezed.last.bodies[0];
    const float reach =
        shape[2] == 'c'
            ? 0.5F
            : 0.5F * (std::abs(std::cos(body.pose.angle)) + std::abs(std::sin(body.pose.angle)));
    EXPECT_NEAR(squeezed.motion.numbers("overlap_m").back(),
                reach - 0.4 + std::abs(body.pose.position.x), 2e-3)
        << shape;
    EXPECT_GE(squeezed.accuracy.overlap_m(), 0.0999);
  }
}

TEST_P(EachSolver, ALargeWorldIsSampledAndALastingOverlapIsStillFound) {
  std::string bodies;
  for (int i = 0; i < 200; ++i)
    bodies += fmt::format(R"({{"position": [{}, {}]}},)", i % 20 - 10, i / 20 - 7);
  const Outcome found = run(scene_with(R"("gravity": [0, 0], "bodies": [)" + bodies + R"(
      {"position": [0, 6], "shapes": [{"circle": 0.5}]},
      {"type": "static", "position": [0, 6.8], "shapes": [{"box": [4, 1]}]},
      {"type": "static", "position": [0, 5.2], "shapes": [{"box": [4, 1]}]}])"),
                            60, {.duration = 1s});
  EXPECT_GE(found.accuracy.overlap_m(), 0.1999);
  EXPECT_THAT(found.notices, Contains(HasSubstr("has sunk")));
}

TEST_P(EachSolver, JointErrorIsTheDistanceToWhereTheJointAllows) {
  const auto error_at = [](JointSpec joint, Vec2 position) {
    World world({}, Rules::current, {GetParam()});
    const BodyId id = world.create({.shapes = {Circle{1}}});
    world.create_joint(joint, id, {});
    world.teleport(id, {position});
    return world.largest_joint_error();
  };
  EXPECT_FLOAT_EQ(error_at({.kind = JointKind::hinge}, {3, 4}), 5);
  EXPECT_FLOAT_EQ(error_at({.kind = JointKind::weld, .anchor = {-3, 0}}, {3, 4}), 4);
  EXPECT_FLOAT_EQ(error_at({.kind = JointKind::rope, .length = 2}, {3, 4}), 3);
  EXPECT_EQ(error_at({.kind = JointKind::rope, .length = 6}, {3, 4}), 0);
  EXPECT_FLOAT_EQ(error_at({.kind = JointKind::slider}, {3, 4}), 4);
  EXPECT_FLOAT_EQ(error_at({.kind = JointKind::slider, .limits = JointLimits{}}, {4, 4}), 5);
  EXPECT_EQ(error_at({.kind = JointKind::spring}, {3, 4}), 0);
}

TEST_P(EachSolver, AChainsErrorIsItsWidestGapAndShorterStepsCloseIt) {
  const auto scene = std::make_shared<Scene>(*load_scene("chain"));
  scene->settings.wall_m = 5;  // so that no link escapes
  const Outcome coarse = run(scene, 20, {.duration = 3s});
  ASSERT_EQ(coarse.last.bodies.size(), scene->bodies.size());
  float widest = 0;
  for (const JointSpec& joint : scene->joints) {
    const Pose base = joint.base != 0 ? coarse.last.bodies[joint.base - 1].pose : Pose{};
    widest =
        std::max(widest, length(coarse.last.bodies[joint.body - 1].pose.to_world(joint.anchor) -
                                base.to_world(joint.base_anchor)));
  }
  const std::vector<double> errors = coarse.motion.numbers("joint_error_m");
  EXPECT_NEAR(errors.at(coarse.last.step - 1), widest, 1e-5);
  EXPECT_NEAR(coarse.accuracy.joint_error_m(), std::ranges::max(errors), 1e-5);
  EXPECT_THAT(coarse.notices, Contains(HasSubstr("joint has come")));
  EXPECT_LT(run(scene, 480, {.duration = 3s}).accuracy.joint_error_m(), 0.03);
}

TEST_P(EachSolver, AHeavyBoxSinksOnlyUnderLongSteps) {
  EXPECT_THAT(run(load_scene("weight"), 20, {.duration = 4s}).notices,
              Contains(HasSubstr("ratio of masses")));
  EXPECT_THAT(run(load_scene("weight"), 480, {.duration = 4s}).notices, IsEmpty());
}

TEST_P(EachSolver, EnergyFromNowhereOrToNowhereIsAnnounced) {
  EXPECT_THAT(run(load_scene("spring"), 10, {.duration = 10s}).notices,
              Contains(HasSubstr("has added")));
  EXPECT_THAT(run(load_scene("pendulum"), 5, {.duration = 60s}).notices,
              Contains(HasSubstr("has lost")));
}

TEST_P(EachSolver, ABodyThatIsLiftedOutOfTheFloorGetsNoNotice) {
  for (const char* y : {"-7.625", "-7.7"}) {
    const auto scene = scene_with(fmt::format(R"("bodies": [{{"position": [0, {}]}}])", y));
    EXPECT_THAT(run(scene, 60, {.duration = 2s}).notices, IsEmpty()) << y;
  }
}

TEST_P(EachSolver, TheUsersOwnChangesAreNoError) {
  const auto scene = scene_with(R"("gravity": [0, 0], "bodies": [{"velocity": [0.1, 0]}])");
  Runner runner(scene, {.clock = ClockKind::modelled, .engine = GetParam()});
  runner.advance_to(1s);
  const Snapshot& now = *runner.picture().snapshot;
  ASSERT_TRUE(runner.post(Grab{now.bodies[0].id, {}, now.epoch}) && runner.post(Drag{{1, 0}}));
  runner.advance_to(1100ms);
  ASSERT_TRUE(runner.post(Release{}));
  runner.advance_to(1500ms);
  const Summary summary = runner.finish();
  EXPECT_NEAR(summary.figures.accuracy.energy_change().value(), 0, 1e-5);
  EXPECT_THAT(notices_for(summary.progress, summary.census, summary.settings), IsEmpty());
}

}  // namespace
}  // namespace looplab::test
