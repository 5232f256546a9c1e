// Where smoothing draws each kind of body.
#include "engine/view/picture.hpp"

#include <fmt/core.h>

#include "tests/support/each_engine.hpp"
#include "tests/support/played_scene.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

class Pictures : public EngineTest {
 protected:
  /// Five steps of 0.1 s, so that a blend of 0.5 depicts 0.45 s.
  void run(const std::string& members) {
    PlayedScene game(scene_with(R"("gravity": [0, 0], )" + members), GetParam());
    game.hz = 10;
    game.run(0.5);
    game.simulation.write(snapshot);
  }
  Pose drawn(std::size_t body, float blend) const {
    return Picture{&snapshot, blend}.pose_of(snapshot.bodies.at(body));
  }

  static std::string follower(int body, int leader, const char* group) {
    return fmt::format(
        R"({{"name": "F{0}", "body": {0}, "group": "{2}", "does": {{"follow": {{"body": {1}}}}}}})",
        body, leader, group);
  }

  Snapshot snapshot;
};
INSTANTIATE_TEST_SUITE_P(Smoothed, Pictures, testing::ValuesIn(all_engines), engine_name);

TEST_P(Pictures, ADynamicBodyTurnsAboutItsCentreOfMassAndAKinematicOneAboutItsOrigin) {
  const std::string off_centre =
      R"("spin": 12, "shapes": [{"polygon": [[2, -1], [5, 0], [2, 1]]}])";
  run(R"("bodies": [{"position": [-9, 0], )" + off_centre +
      R"(}, {"type": "kinematic", "position": [7, 0], )" + off_centre + "}]");
  for (const float blend : {0.0F, 0.5F, 1.5F}) {
    EXPECT_LT(length(drawn(0, blend).to_world({3, 0}) - Vec2{-6, 0}), 1e-3) << blend;
    EXPECT_LT(length(drawn(1, blend).position - Vec2{7, 0}), 1e-3) << blend;
  }
}

TEST_P(Pictures, MoreThanHalfATurnInAStepIsDrawnForward) {
  run(R"("bodies": [{"type": "kinematic"}, {"position": [5, 0], "spin": 40}],
      "actors": [{"name": "Fan", "body": 0, "does": {"motor": {"spin": 40}}}])");
  EXPECT_NEAR(drawn(0, 0.5F).angle, 40 * 0.45, 1e-3);
  if (about(GetParam()).longest_turn == EngineAbout::unlimited) {
    EXPECT_NEAR(drawn(1, 0.5F).angle, 40 * 0.45, 1e-3);
  }
}

TEST_P(Pictures, APatrolThatIsTooFastForTheEngineIsSmoothed) {
  run(R"("bodies": [{"type": "kinematic"}],
      "actors": [{"name": "P", "body": 0, "does": {"patrol": {"to": [100, 0], "speed": 30}}}])");
  EXPECT_NEAR(drawn(0, 0.5F).position.x, 30 * 0.45, 1e-3);
}

TEST_P(Pictures, AFollowerIsDrawnWithItsLeaderOrExactlyAStepBehind) {
  run(fmt::format(R"("bodies": [{{"type": "kinematic", "velocity": [16, 0]}}, {0}, {0}, {0}],
                     "actors": [{1}, {2}, {3}])",
                  R"({"type": "kinematic"})", follower(1, 0, "PostPhysics"),
                  follower(2, 0, "PrePhysics"), follower(3, 2, "PostPhysics")));
  for (const float blend : {0.5F, 1.5F}) {
    const float leader = drawn(0, blend).position.x;
    EXPECT_NEAR(leader, 1.6 * (4 + blend), 1e-3);
    EXPECT_NEAR(drawn(1, blend).position.x, leader, 1e-3);
    EXPECT_NEAR(drawn(2, blend).position.x, leader - 1.6, 1e-3);
    EXPECT_NEAR(drawn(3, blend).position.x, leader - 1.6, 1e-3);
  }
}

TEST_P(Pictures, TheFollowerOfABodyThatIsSentBackLeavesNoStreak) {
  run(R"("bodies": [{"position": [-4, 0], "velocity": [10, 0]}, {"type": "kinematic",
      "position": [-4, 2]}, {"type": "static", "sensor": {"returns": true}}], "actors": [)" +
      follower(1, 0, "PostPhysics") + "]");
  EXPECT_NEAR(drawn(1, 0).position.x, -3, 1e-3);
}

TEST_P(Pictures, BodiesThatActorsMoveAreSmoothedAcrossSkippedSteps) {
  const auto scene = scene_with(
      R"("bodies": [{"type": "kinematic"}, {"type": "kinematic", "position": [0, 2]}], "actors": [
         {"name": "P", "body": 0, "does": {"patrol": {"to": [100, 0], "speed": 20}},
          "components": [{"name": "M", "does": {"motor": {"spin": 300}}}]}, )" +
      follower(1, 0, "PostPhysics") + "]");
  Settings settings = settings_with("smoothing=interpolate hz=240 step-cost=2 frame-cost=10");
  settings.engine = GetParam();
  Runner runner(scene, settings);
  for (int frame = 0; frame < 60; ++frame) {
    runner.frame();
    const Picture& picture = runner.picture();
    const double seconds = picture.depicted().count();
    for (const BodyView& body : picture.snapshot->bodies)
      ASSERT_NEAR(picture.pose_of(body).position.x, 20 * seconds, 1e-3);
    if (has_box2d_2()) {  // Box2D 3 turns a fast body too little
      ASSERT_NEAR(picture.pose_of(picture.snapshot->bodies[0]).angle, 300 * seconds, 0.01);
    }
  }
}

}  // namespace
}  // namespace looplab::test
