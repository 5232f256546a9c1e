// What a thruster moves, what holds it back, and what a jump pushes off.
#include <fmt/core.h>

#include "tests/support/each_engine.hpp"
#include "tests/support/played_scene.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

class Thrusters : public EngineTest {
 protected:
  static PlayedScene play(const std::string& members) {
    return PlayedScene(scene_with(members), GetParam());
  }

  /// Members of a body that jumps straight up with J.
  static std::string jumps_at(double m_s) {
    return fmt::format(R"("thrusters": [{{"type": "jump", "direction": 1.5707964,
        "turns_with_body": false, "speed": {}, "forward": "J"}}])",
                       m_s);
  }

  /// How far body 1 then rises above where it was, as seen from ground that rises at that speed.
  static double height_of_jump(PlayedScene& game, double ground_m_s = 0) {
    const double start = game.body(1, "y_m");
    game.tap("J");
    double top = 0;
    for (int step = 1; step <= 45; ++step) {
      game.run(0);
      top = std::max(top, game.body(1, "y_m") - start - ground_m_s * step / game.hz);
    }
    return top;
  }

  /// What a press adds to the upward speed of body 1.
  static double gain_from_a_press(PlayedScene& game) {
    const double before = game.body(1, "velocity_y_m_s");
    game.tap("J");
    game.run(0);
    return game.body(1, "velocity_y_m_s") - before;
  }

  static constexpr const char* tall = R"("bounds": {"width": 400, "height": 400}, )";
};
INSTANTIATE_TEST_SUITE_P(Play, Thrusters, testing::ValuesIn(all_engines), engine_name);

TEST_P(Thrusters, APushThatEqualsTheWeightHoldsABodyStill) {
  PlayedScene game = play(R"("bodies": [{"shapes": [{"box": [2, 1]}],
      "thrusters": [{"strength": 20, "speed": 100, "direction": 1.5707964}]}])");
  game.run(10);
  // Box2D 3 gives the weight in sub-steps, after the whole of the push.
  if (has_box2d_2() || GetParam() != EngineKind::box2d) {
    EXPECT_NEAR(game.body(1, "y_m"), 0, 0.001);
  }
  EXPECT_NEAR(game.body(1, "velocity_y_m_s"), 0, 0.001);
}

TEST_P(Thrusters, NeitherAPushNorAKickTakesABodyOffItsPinOrIntoAWall) {
  for (const char* thruster : {R"({"strength": 100, "forward": "K"})",
                               R"({"type": "kick", "speed": 20, "forward": "K"})"}) {
    PlayedScene game = play(fmt::format(
        R"("gravity": [0, 0], "joints": [{{"type": "hinge", "body": 1}}], "bodies": [
           {{"shapes": [{{"box": [1, 1]}}], "thrusters": [{0}]}},
           {{"position": [13.502, 0], "shapes": [{{"box": [1, 1]}}], "thrusters": [{0}]}}])",
        thruster));
    game.run(0.1);
    game.press("K");
    for (int step = 0; step < 60; ++step) {
      game.run(0);
      ASSERT_NEAR(game.body(1, "x_m"), 0, 0.01) << thruster;
      ASSERT_LT(game.body(2, "x_m"), 13.53) << thruster;
      // Box2D 3's contacts are soft, so there a kicked body springs back from the wall.
      if (has_box2d_2() || GetParam() != EngineKind::box2d) {
        ASSERT_GT(game.body(2, "x_m"), 13.47) << thruster;
      }
    }
  }
}

TEST_P(Thrusters, FoamDoesNotLiftABodyOffItsPin) {
  PlayedScene game = play(R"("foam": {"strokes": [{"tool": "spray", "from": [0, 0], "radius": 3}]},
      "bodies": [{}, {"position": [1, 0]}], "joints": [{"type": "hinge", "body": 1}])");
  game.run(0.3);
  EXPECT_NEAR(game.body(1, "y_m"), 0, 0.01);
  EXPECT_GT(game.body(2, "y_m"), 1);
}

TEST_P(Thrusters, TwoPushesTogetherGoNoFasterThanTheirSpeed) {
  PlayedScene game = play(R"("gravity": [0, 0], "bodies": [{"shapes": [{"box": [1, 1]}],
      "thrusters": [{"strength": 1000, "speed": 2}, {"strength": 1000, "speed": 2}]}])");
  game.run(0.5);
  EXPECT_NEAR(game.body(1, "velocity_x_m_s"), 2, 1e-4);
}

TEST_P(Thrusters, APushOnALightPartHasItsWholeStrength) {
  PlayedScene game = play(R"("gravity": [0, 0], "joints": [{"type": "weld", "body": 1, "base": 2}],
      "bodies": [{"position": [-1, 0], "shapes": [{"box": [0.1, 0.1]}],
                  "thrusters": [{"strength": 40, "speed": 5}]}, {"shapes": [{"box": [4, 2.5]}]}])");
  game.run(1);
  EXPECT_NEAR(game.body(2, "velocity_x_m_s"), 40 / 10.01, 0.01);
}

TEST_P(Thrusters, AKickAddsItsSpeedToWeldedPartsAndWheelsButSwingsAnArm) {
  const auto kicked = [](const char* joint) {
    PlayedScene game = play(fmt::format(
        R"("gravity": [0, 0], "joints": [{{"body": 2, "base": 1, {}}}], "bodies": [
           {{"shapes": [{{"box": [1, 1]}}], "thrusters": [{{"type": "kick", "speed": 3, "forward": "K"}}]}},
           {{"position": [2, 0], "shapes": [{{"box": [1, 1]}}]}}])",
        joint));
    game.tap("K");
    game.run(0.05);
    return std::pair(game.body(1, "velocity_x_m_s"), game.body(2, "velocity_x_m_s"));
  };
  for (const char* joint : {R"("type": "weld")", R"("type": "hinge")"}) {
    EXPECT_NEAR(kicked(joint).first, 3, 0.01) << joint;
    EXPECT_NEAR(kicked(joint).second, 3, 0.01) << joint;
  }
  EXPECT_NEAR(kicked(R"("type": "slider")").second, 0, 0.01);
  EXPECT_LT(kicked(R"("type": "hinge", "at": [2, 2])").second, 1);
}

TEST_P(Thrusters, AJumpHasItsHeightWhateverIsJoinedToTheBody) {
  for (const char* kind : {R"("weld")", R"("hinge")", R"("slider", "direction": 1.5707964,
                                                          "limits": [0, 0.1])"}) {
    PlayedScene game = play(fmt::format(
        R"("joints": [{{"body": 2, "base": 1, "type": {}}}, {{"body": 3, "base": 2, "type": "weld"}}],
           "bodies": [{{"position": [0, -6.3], {}}}, {{"position": [0, -6.9]}},
                      {{"position": [0, -7.56], "shapes": [{{"box": [2, 0.6]}}]}}])",
        kind, jumps_at(6)));
    game.run(0.5);
    EXPECT_NEAR(height_of_jump(game), 6 * 6 / 20.0, 0.06) << kind;
  }
}

TEST_P(Thrusters, AJumpHasItsHeightAboveAnyLift) {
  const std::string rider = R"("bodies": [{"position": [0, 0.45], )" + jumps_at(4) + "}, ";
  const std::string lift = R"("type": "kinematic", "shapes": [{"box": [4, 0.4]}])";
  const std::vector<std::pair<std::string, double>> lifts{
      {"{" + lift + R"(, "velocity": [0, 4]}])", 4},
      {"{" + lift + R"(, "velocity": [0, -2]}])", -2},
      {"{" + lift + R"(}], "actors": [{"name": "Lift", "body": 1,
                "does": {"patrol": {"to": [0, 100], "speed": 4}}}])",
       4},
      {R"({"shapes": [{"box": [4, 0.4]}]}], "joints": [{"type": "slider", "body": 2,
                "direction": 1.5707964, "motor": {"speed": 4}}])",
       4}};
  const std::string start = tall + rider;
  for (const auto& [rest, m_s] : lifts) {
    PlayedScene game = play(start + rest);
    game.run(3);
    EXPECT_NEAR(height_of_jump(game, m_s), 4 * 4 / 20.0, 0.05) << rest;
  }
}

TEST_P(Thrusters, AJumpHasItsSpeedAboveALiftThatFollows) {
  for (const char* group : {"PrePhysics", "PostPhysics"}) {
    PlayedScene game = play(fmt::format(
        R"("bodies": [{{"position": [0, 0.45], {}}}, {{"type": "kinematic", "shapes": [{{"box": [4, 0.4]}}]}},
           {{"type": "kinematic", "position": [5, 0], "velocity": [0, 0.5]}}],
           "actors": [{{"name": "Lift", "body": 1, "group": "{}", "does": {{"follow": {{"body": 2}}}}}}])",
        jumps_at(4), group));
    game.run(1);
    gain_from_a_press(game);
    EXPECT_NEAR(game.body(1, "velocity_y_m_s"), 4.5 - 10 / game.hz, 0.01) << group;
  }
}

TEST_P(Thrusters, ThereIsNoJumpOffCargoOrOffWhatFallsWithTheBody) {
  const std::string tray = R"("shapes": [{"polygon": [[-1, -1], [1, -1], [1, 1], [0.8, 1],
      [0.8, -0.8], [-0.8, -0.8], [-0.8, 1], [-1, 1]]}], )";
  for (const std::string& bodies : {tray + jumps_at(10) + R"(}, {"position": [0, -0.552]})",
                                    jumps_at(10) + R"(}, {"position": [0, -0.498]})"}) {
    PlayedScene game = play(tall + (R"("bodies": [{)" + bodies + "]"));
    const double start = game.body(1, "y_m");
    for (int press = 0; press < 12; ++press) {
      game.run(0.5);
      game.tap("J");
    }
    EXPECT_NEAR(game.body(1, "y_m") - start, -10 * 6 * 6 / 2.0, 0.6) << bodies;
  }
}

TEST_P(Thrusters, AJumpWorksOffLooseBodiesThatAreHeldUp) {
  for (const char* under : {R"({"position": [0, -7.12]}, {"position": [0, -7.62]}])",
                            R"({"position": [0, -7.12]}], "joints": [{"type": "weld", "body": 2}])",
                            R"({"position": [0, -7.12], "material": {"density": 50},
               "thrusters": [{"direction": 1.5707964, "strength": 500, "speed": 0.17}]}])",
                            R"({"position": [0, -7.118]}], "gravity": [0, 0])"}) {
    PlayedScene game =
        play(R"("bodies": [{"position": [0, -6.62], )" + jumps_at(5) + "}, " + under);
    game.run(0.3);
    EXPECT_GT(gain_from_a_press(game), 4.5) << under;
  }
}

TEST_P(Thrusters, ThereIsNoJumpOffTheGroundThatABodyWasTakenFrom) {
  PlayedScene game = play(R"("bodies": [{"position": [0, -7.62], )" + jumps_at(5) + "}]");
  game.run(0.3);
  game.edit([](Scene& scene) { scene.bodies[0].pose.position.y = 0; });
  EXPECT_LT(gain_from_a_press(game), 0);
}

TEST_P(Thrusters, TheRallyCarHopsAsOnePiece) {
  PlayedScene game(load_scene("rally"), GetParam());
  game.run(1);
  const double start = game.body(1, "y_m");
  game.tap("Space");
  for (int step = 0; step < 36; ++step) {
    game.run(0);
    ASSERT_LT(game.simulation.measure_error(game.simulation.motion()).joint_error_m, 0.01);
  }
  EXPECT_NEAR(game.body(1, "y_m") - start, 1.8, 0.1);
}

}  // namespace
}  // namespace looplab::test
