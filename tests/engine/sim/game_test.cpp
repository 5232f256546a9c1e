// Bound motors, thrusters, sensors and layers, the quantities of a graph, and the built-in games.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/each_engine.hpp"
#include "tests/support/played_scene.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

class GameParts : public EngineTest {
 protected:
  static PlayedScene weightless(const std::string& members) {
    return PlayedScene(scene_with(R"("gravity": [0, 0], )" + members), GetParam());
  }
  static PlayedScene heavy(const std::string& members) {
    return PlayedScene(scene_with(members), GetParam());
  }
};
INSTANTIATE_TEST_SUITE_P(Play, GameParts, testing::ValuesIn(all_engines), engine_name);

TEST_P(GameParts, ABoundMotorFollowsItsKeysAndThenCoastsBrakesOrReverses) {
  for (const auto& [released, spin] : {std::pair{"coast", -2}, {"brake", 0}, {"reverse", -4}}) {
    PlayedScene game = weightless(fmt::format(
        R"("bodies": [{{}}], "joints": [{{"type": "hinge", "body": 1, "motor": {{"speed": 4,
           "forward": "D", "back": ["Stick Left"], "released": "{}"}}}}])",
        released));
    game.press("D");
    game.run(0.2);
    EXPECT_NEAR(game.body(1, "spin_rad_s"), 4, 0.01);
    game.release("D");
    game.press("Stick Left", 50);
    game.run(0.2);
    EXPECT_NEAR(game.body(1, "spin_rad_s"), -2, 0.01);
    game.release("Stick Left");
    game.run(0.2);
    EXPECT_NEAR(game.body(1, "spin_rad_s"), spin, 0.01) << released;
  }
}

TEST_P(GameParts, AKeyWakesASleepingMachineAndStaysDownThroughAnEditAndAReset) {
  PlayedScene game = weightless(R"("bodies": [{}], "joints": [{"type": "slider", "body": 1,
      "motor": {"speed": 2, "forward": "D", "released": "brake"}}])");
  game.run(2);
  EXPECT_NEAR(game.body(1, "x_m"), 0, 1e-3);
  game.press("D");
  game.run(0.5);
  game.edit([](Scene& scene) { scene.bodies[0].material.density = 2; });
  game.run(0.5);
  EXPECT_NEAR(game.joint(1, "length_m"), 2, 0.1);
  game.simulation.apply(Reset{});
  game.run(0.5);
  EXPECT_NEAR(game.body(1, "x_m"), 1, 0.05);
}

TEST_P(GameParts, APushObeysNewtonUpToItsSpeedAndBrakesWhenReleased) {
  PlayedScene game = weightless(R"("bodies": [{"position": [-12, 0], "shapes": [{"box": [2, 1]}],
      "thrusters": [{"strength": 8, "speed": 5, "forward": "W", "released": "brake"}]}])");
  game.press("W");
  game.run(1);
  EXPECT_NEAR(game.body(1, "velocity_x_m_s"), 8.0 / 2, 1e-3);
  game.run(1);
  EXPECT_NEAR(game.body(1, "velocity_x_m_s"), 5, 1e-3);
  game.release("W");
  game.run(0.5);
  EXPECT_NEAR(game.body(1, "velocity_x_m_s"), 3, 1e-3);
  game.run(1);
  EXPECT_NEAR(game.body(1, "velocity_x_m_s"), 0, 1e-3);
}

TEST_P(GameParts, AThrusterOffTheCentreTurnsItsBody) {
  PlayedScene game = weightless(R"("bodies": [{"shapes": [{"box": [2, 1]}],
      "thrusters": [{"anchor": [0, -0.5], "strength": 1}]}])");
  game.run(1);
  // A torque of 0.5 N m for a second.
  EXPECT_NEAR(game.body(1, "spin_rad_s"), 0.5 / (2 * (4 + 1) / 12.0), 1e-3);
}

TEST_P(GameParts, AKickActsOnceForEachPressAndAJumpOnlyFromTheGround) {
  PlayedScene kicked =
      weightless(R"("bodies": [{"thrusters": [{"type": "kick", "speed": 1, "forward": "K"}]}])");
  kicked.tap("K");
  kicked.press("K");
  kicked.run(0.5);
  EXPECT_NEAR(kicked.body(1, "velocity_x_m_s"), 2, 1e-4);

  PlayedScene game = heavy(R"("bodies": [{"position": [13.5, -7.3], "shapes": [{"circle": 0.5}],
      "material": {"friction": 0}, "thrusters": [{"turns_with_body": false, "strength": 5},
      {"type": "jump", "direction": 1.5708, "turns_with_body": false, "speed": 6, "forward": "J"}]}])");
  game.run(2);
  game.tap("J");
  game.run(0.3);
  game.tap("J");  // in the air, though against a wall
  game.run(0.1);
  EXPECT_NEAR(game.body(1, "velocity_y_m_s"), 6 - 10 * 0.4, 0.2);
}

TEST_P(GameParts, AJumpMayBeSlantedAndAWeakPushStillActs) {
  PlayedScene game = heavy(R"("bodies": [{"position": [0, -7.6], "thrusters": [
      {"type": "jump", "direction": 0.5, "speed": 6, "forward": "J"}]}])");
  game.run(1);
  game.tap("J");
  game.run(0.1);
  EXPECT_NEAR(game.body(1, "velocity_x_m_s"), 6 * std::cos(0.5), 0.1);

  PlayedScene slow =
      weightless(R"("bodies": [{"material": {"density": 400}, "thrusters": [{"strength": 0.5}]}])");
  slow.hz = 1000;
  slow.run(1);
  EXPECT_NEAR(slow.body(1, "velocity_x_m_s"), 0.5 / 100, 1e-5);
}

TEST_P(GameParts, ASensorNeitherCountsItsCarrierNorCrowdsOutTheCrowd) {
  PlayedScene carried = weightless(R"("bodies": [{}, {"sensor": {"name": "Own"}}],
      "joints": [{"type": "weld", "body": 2, "base": 1}])");
  carried.run(0.1);
  EXPECT_EQ(carried.entries("Own"), 0);

  const auto crowd_under = [](const std::string& body) {
    return weightless(R"("crowd": {}, "bodies": [{"type": "static", )" + body + "}]")
        .simulation.state_hash();
  };
  const std::string all_over = R"("shapes": [{"box": [28, 16]}], )";
  EXPECT_EQ(crowd_under(all_over + R"("sensor": {})"), crowd_under(R"("layers": [2])"));
  EXPECT_NE(crowd_under(all_over + R"("layers": [1])"), crowd_under(R"("layers": [2])"));
}

TEST_P(GameParts, BodiesCollideOnlyOnASharedLayerAndTheWallsStopAll) {
  PlayedScene game = heavy(R"("bodies": [
      {"type": "static", "position": [0, -5], "layers": [2, 8], "shapes": [{"box": [20, 1]}]},
      {"position": [-2, -4], "layers": [1, 8]}, {"position": [0, -4]}, {"position": [2, -4], "layers": []}])");
  game.run(2);
  EXPECT_NEAR(game.body(2, "y_m"), -4.25, 0.05);
  EXPECT_NEAR(game.body(3, "y_m"), -7.625, 0.05);
  EXPECT_NEAR(game.body(4, "y_m"), -7.625, 0.05);
  game.edit([](Scene& scene) { scene.bodies[1].layers = first_layer; });
  game.run(2);
  EXPECT_NEAR(game.body(2, "y_m"), -7.625, 0.05);
}

TEST_P(GameParts, SensorsCountScoreVanishAndSendBackWithoutStoppingAnything) {
  PlayedScene game = weightless(R"("bodies": [
      {"position": [-5, 0], "velocity": [5, 0]}, {"position": [-5, 3], "velocity": [5, 0], "layers": [2]},
      {"type": "static", "position": [-3, 0], "shapes": [{"box": [1, 9]}], "sensor": {"name": "Gate", "points": 2}},
      {"type": "static", "position": [-1, 0], "sensor": {"name": "Coin", "points": 10, "once": true}},
      {"type": "static", "position": [0.5, 0], "sensor": {"name": "Home", "returns": true}}],
      "joints": [{"type": "weld", "body": 2, "base": 1}])");
  game.run(2.6);
  EXPECT_EQ(game.entries("Gate"), 3);
  EXPECT_EQ(game.entries("Coin"), 1);
  EXPECT_EQ(game.entries("Home"), 2);
  EXPECT_EQ(game.simulation.census().score, 3 * 2 + 10);
  EXPECT_TRUE(std::isnan(game.body(4, "x_m")));
  EXPECT_NEAR(game.body(2, "x_m"), -2, 0.2);
  EXPECT_NEAR(game.body(1, "velocity_x_m_s"), 5, 1e-3);

  game.edit([](Scene& scene) { remove_bodies(scene, {2}); });
  EXPECT_EQ(game.entries("Gate"), 3);
  game.simulation.apply(Reset{});
  EXPECT_EQ(game.entries("Gate"), 0);
  EXPECT_EQ(game.simulation.census().score, 0);
}

TEST_P(GameParts, AJointsForceIsTheWeightThatHangsFromIt) {
  for (const char* joint : {R"("hinge", "at": [0, 1])", R"("weld")", R"("rope", "base_at": [0, 2])",
                            R"("slider", "direction": 1.5708, "motor": {"speed": 0})",
                            R"("spring", "base_at": [0, 2], "damping": 20)",
                            R"("spring", "base_at": [0, 2], "damping": 20, "plain_force": true)"}) {
    PlayedScene game = heavy(fmt::format(
        R"("bodies": [{{"shapes": [{{"box": [2, 1]}}]}}], "joints": [{{"body": 1, "type": {}}}])",
        joint));
    game.run(4);
    game.hz = 25;  // a sleeping joint's impulse belongs to the earlier steps
    game.run(1);
    EXPECT_NEAR(game.joint(1, "force_n"), 2 * 10, 0.2) << joint;
  }
  PlayedScene arm = heavy(R"("bodies": [{"shapes": [{"box": [2, 1]}]}],
      "joints": [{"type": "hinge", "body": 1, "at": [-1, 0], "motor": {"speed": 0}}])");
  arm.run(0.4);
  EXPECT_NEAR(arm.joint(1, "torque_n_m"), 2 * 10 * 1, 0.3);
  EXPECT_TRUE(std::isnan(arm.joint(2, "force_n")));
}

TEST_P(GameParts, TheWorldKeepsItsMomentumThroughACollision) {
  PlayedScene game = weightless(R"("bodies": [
      {"position": [-2, 1], "velocity": [3, 0], "shapes": [{"box": [1, 1]}]},
      {"position": [0, 1.4], "shapes": [{"box": [1, 2]}]}])");
  game.run(1);
  EXPECT_GT(game.body(2, "momentum_x_kg_m_s"), 1);
  EXPECT_NEAR(game.read({}, "momentum_x_kg_m_s"), 3, 1e-3);
  EXPECT_NEAR(game.read({}, "angular_momentum_kg_m2_s"), -3, 0.03);
  EXPECT_NEAR(game.read({}, "energy_j"), game.body(1, "energy_j") + game.body(2, "energy_j"), 1e-4);
}

TEST(GameFile, AMistakeIsNamedWithItsPlace) {
  const auto refusal = [](const std::string& members) {
    return message_of(ErrorCode::bad_file, [&] { scene_with(members); });
  };
  using testing::HasSubstr;
  EXPECT_THAT(refusal(R"("bodies": [{"thrusters": [{"forward": ["Spcae"]}]}])"),
              HasSubstr(R"(did you mean "Space")"));
  EXPECT_THAT(refusal(R"("bodies": [{"thrusters": [{"forward": "a", "back": "A"}]}])"),
              HasSubstr("both forward and back"));
  EXPECT_THAT(refusal(R"("bodies": [{"layers": [9]}])"), HasSubstr("1 to 8"));
  EXPECT_THAT(refusal(R"("camera": {"follow": 1})"), HasSubstr("no body has this id"));
  std::string many = R"("bodies": [)";
  for (int i = 0; i <= 200; ++i) many += R"({"sensor": {}},)";
  EXPECT_THAT(refusal(many + "]"), HasSubstr("limit of 200 sensors"));
}

TEST(GameFile, OnlyAGameNeedsVersion3) {
  EXPECT_THAT(scene_text(*load_scene("car")), testing::HasSubstr(R"("version": 2)"));
  EXPECT_THAT(scene_text(*load_scene("jump")), testing::HasSubstr(R"("version": 3)"));
}

// The built-in games

TEST(Games, TheJumpIsLowerByHalfAStepOfItsSpeed) {
  for (const double hz : {240.0, 60.0, 10.0}) {
    PlayedScene game(load_scene("jump"));
    game.run(0.5);
    const double ground = game.body(1, "y_m");
    game.hz = hz;
    game.tap("Space");
    double top = ground;
    for (int step = 0; step < hz * 0.6; ++step) {
      game.run(0);
      top = std::max(top, game.body(1, "y_m"));
    }
    if (has_box2d_2()) {
      EXPECT_NEAR(top - ground, 13 * 13 / (2.0 * 30) - 13 / hz / 2, 0.05) << hz;
    }
    EXPECT_GT(top - ground, 2);
  }
}

TEST(Games, TheTallBlockIsOutOfReachAtTenStepsASecond) {
  if (!has_box2d_2()) GTEST_SKIP() << "Box2D 3 takes sub-steps";
  for (const double hz : {60.0, 10.0}) {
    PlayedScene game(load_scene("jump"));
    game.edit([](Scene& scene) { scene.bodies[0].pose.position.x = -36; });
    game.hz = hz;
    game.press("Right");
    for (int jump = 0; jump < 2; ++jump) {
      game.run(0.5);
      game.tap("Space");
      game.run(0.5);
    }
    EXPECT_EQ(game.body(1, "x_m") > -35, hz == 60);
  }
}

TEST(Games, TheBallGoesThroughAFlipperOnlyWithLongSteps) {
  const auto passes_at = [](double hz) {
    int passes = 0;
    for (int drop = 0; drop < 8; ++drop) {
      PlayedScene game(load_scene("pinball"));
      game.edit([drop](Scene& scene) {
        scene.bodies[0].pose.position = {-1.5F, -3.4F + 0.1F * static_cast<float>(drop)};
        scene.bodies[0].velocity = {0, -9};
      });
      game.hz = hz;
      game.run(0.1);
      game.press("Left");
      game.run(0.4);
      passes += game.entries("Balls lost") > 0 || game.body(1, "y_m") < -5.8 ? 1 : 0;
    }
    return passes;
  };
  EXPECT_EQ(passes_at(240), 0);
  EXPECT_GE(passes_at(20), 3);
}

TEST_P(GameParts, ThePlungerSendsTheBallIntoPlay) {
  PlayedScene game(load_scene("pinball"), GetParam());
  game.run(0.3);
  game.press("Space");
  game.run(2);
  EXPECT_LT(game.body(1, "x_m"), 3.6);
  EXPECT_EQ(game.simulation.census().escaped, 0);
}

TEST_P(GameParts, TheRallyCanBeDrivenToItsEnd) {
  PlayedScene game(load_scene("rally"), GetParam());
  game.press("Right");
  for (int tenth = 0; tenth < 600 && game.entries("Laps") == 0; ++tenth) {
    game.press("Up", game.body(1, "x_m") > 48 && game.body(1, "x_m") < 78 ? 100 : 0);
    if (std::abs(game.body(1, "x_m") + 9) < 1) game.tap("Space");
    game.press("Down", std::cos(game.body(1, "angle_rad")) < 0.3 ? 100 : 0);  // rolls it back over
    game.run(0.1);
  }
  EXPECT_EQ(game.entries("Laps"), 1);
  EXPECT_GT(game.entries("Coins"), 5);
}

}  // namespace
}  // namespace looplab::test
