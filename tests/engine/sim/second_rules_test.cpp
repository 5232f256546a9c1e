// A recording of version 3 replays by the rules that it was made under, faults and all. The figures
// are those of the release that wrote that version.
#include "tests/support/each_engine.hpp"
#include "tests/support/played_scene.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

PlayedScene by_second_rules(EngineKind engine, const std::string& members) {
  return PlayedScene(scene_with(members), engine, Rules::second);
}

TEST(SecondRules, OnChipmunkAPushMovesABodyThatShouldHover) {
  PlayedScene game =
      by_second_rules(EngineKind::chipmunk, R"("bodies": [{"shapes": [{"box": [1, 1]}],
      "thrusters": [{"strength": 10, "direction": 1.5707964}]}])");
  game.run(10);
  EXPECT_NEAR(game.body(1, "y_m"), 1.667, 0.001);
}

TEST(SecondRules, OnChipmunkADamperIsTooStrongAndALimitThrowsItsBody) {
  PlayedScene game = by_second_rules(EngineKind::chipmunk, R"("gravity": [0, 0],
      "bodies": [{"position": [3, 0], "shapes": [{"box": [1, 1]}]}, {"position": [-5, 0]}],
      "joints": [{"type": "spring", "body": 1, "base_at": [0, 0], "length": 2, "damping": 150},
                 {"type": "hinge", "body": 2, "limits": [1, 100]}])");
  game.run(3);
  EXPECT_NEAR(game.body(1, "x_m"), 2.801, 0.001);
  EXPECT_GT(game.body(2, "spin_rad_s"), 5);
}

TEST(SecondRules, AJumpMovesItsOwnBodyAloneAndWorksOffCargo) {
  for (const EngineKind engine : all_engines) {
    PlayedScene game =
        by_second_rules(engine, R"("joints": [{"type": "weld", "body": 2, "base": 1}],
        "bodies": [{"thrusters": [{"type": "jump", "direction": 1.5707964, "speed": 6, "forward": "J"}]},
                   {"position": [0, 1]}, {"position": [0, -0.498]}])");
    game.run(0);
    game.tap("J");
    game.run(0);
    EXPECT_NEAR(game.body(2, "velocity_y_m_s"), 6.0 / 2, 0.3);
  }
}

TEST(SecondRules, AStaticSensorNoticesWhatIsJoinedToItAndMissesAFastBody) {
  PlayedScene game = by_second_rules(EngineKind::box2d, R"("gravity": [0, 0], "bodies": [
      {"position": [0, 1.5]}, {"position": [-9.5, 0], "velocity": [60, 0], "shapes": [{"circle": 0.1}]},
      {"type": "static", "shapes": [{"box": [0.3, 4]}], "sensor": {"name": "Gate"}}],
      "joints": [{"type": "weld", "body": 1, "base": 3}])");
  game.run(0.1);
  EXPECT_EQ(game.entries("Gate"), 1);
  game.run(0.2);
  EXPECT_EQ(game.entries("Gate"), 1);
}

TEST(SecondRules, ASlowMotorStaysAwake) {
  PlayedScene game = by_second_rules(EngineKind::box2d, R"("bodies": [{}],
      "joints": [{"type": "hinge", "body": 1, "motor": {"speed": 0.02}}])");
  game.run(2);
  EXPECT_NEAR(game.body(1, "spin_rad_s"), 0.02, 1e-4);
}

}  // namespace
}  // namespace looplab::test
