// Which bodies a sensor notices, and what is left of a body's contacts when one sends it back.
#include <fmt/core.h>

#include "tests/support/each_engine.hpp"
#include "tests/support/played_scene.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

class SensorScenes : public EngineTest {
 protected:
  static int score_after(double seconds, const std::string& members) {
    PlayedScene game(scene_with(members), GetParam());
    game.run(seconds);
    return static_cast<int>(game.simulation.census().score);
  }
};
INSTANTIATE_TEST_SUITE_P(Play, SensorScenes, testing::ValuesIn(all_engines), engine_name);

TEST_P(SensorScenes, ASensorOfAnyTypeIgnoresWhatIsJoinedToIt) {
  for (const char* type : {"static", "kinematic"}) {
    const auto score_with = [&](const char* base) {
      return score_after(3,
                         fmt::format(R"("bodies": [{{"position": [2, 0]}}, {{"position": [2.1, 0]}},
                 {{"type": "{}", "position": [0, -2], "sensor": {{"points": 1}}}}],
                 "joints": [{{"type": "hinge", "body": 1, {} "at": [0, 0]}},
                            {{"type": "weld", "body": 2, "base": 1}}])",
                                     type, base));
    };
    EXPECT_EQ(score_with(R"("base": 3,)"), 0) << type;
    EXPECT_EQ(score_with(""), 2) << type;
  }
}

TEST_P(SensorScenes, OnlyWithContinuousCollisionIsAFastCrossingNoticed) {
  const int with_ccd = about(GetParam()).no_continuous_collision.empty() ? 1 : 0;
  const std::string gate = R"("shapes": [{"box": [0.3, 4]}], "sensor": {"points": 1})";
  const std::string ball = R"("shapes": [{"circle": 0.1}])";
  const std::vector<std::string> crossings{
      // A graze of 1 cm, between two steps.
      R"({"position": [-9.5, 0.99], "velocity": [60, 0], "shapes": [{"circle": 0.5}]},
         {"type": "static", "shapes": [{"circle": 0.5}], "sensor": {"points": 1}})",
      R"({"position": [-9.5, 0], "velocity": [60, 0], )" + ball + R"(}, {"type": "static", )" +
          gate + "}",
      "{" + ball + R"(}, {"type": "kinematic", "position": [-9.5, 0], "velocity": [60, 0], )" +
          gate + "}",
      R"({"position": [1.9, 0], )" + ball +
          R"(}, {"type": "kinematic", "angle": 0.07, "spin": 12, "shapes": [{"box": [0.05, 4]}],
                   "sensor": {"points": 1}})",
      R"({"position": [-9.5, 2.3], "velocity": [60, 0], )" + ball + "}, " +
          R"({"position": [-9.5, 0], "velocity": [60, 0], )" + ball + R"(}, {"type": "static", )" +
          gate + "}"};
  for (const std::string& bodies : crossings) {
    const std::string scene = R"("gravity": [0, 0], "bodies": [)" + bodies + "]";
    EXPECT_EQ(score_after(0.3, scene), with_ccd) << bodies;
    EXPECT_EQ(score_after(0.3, scene + R"(, "settings": {"ccd": "off"})"), 0) << bodies;
  }
}

TEST_P(SensorScenes, ABodyThatIsSentBackCrossesNothingOnTheWay) {
  EXPECT_EQ(score_after(1.3, R"("gravity": [0, 0], "bodies": [
      {"position": [-5, 0], "velocity": [10, 0]},
      {"type": "static", "sensor": {"points": 1}},
      {"type": "static", "position": [5, 0], "sensor": {"points": 10, "returns": true}}])"),
            11);
}

TEST_P(SensorScenes, TheContactsThatAReturnEndsAreNoOverlap) {
  PlayedScene game(scene_with(R"("bodies": [
      {"position": [0, -4], "shapes": [{"box": [3, 1]}], "layers": [1, 2]}, {"position": [0, -3.2]},
      {"type": "kinematic", "position": [-6, -7.5], "velocity": [2, 0], "layers": [2],
       "sensor": {"name": "Back", "returns": true}}])"),
                   GetParam());
  SolverError error;
  for (int step = 0; step < 300 && game.entries("Back") == 0; ++step) {
    game.run(0);
    error = game.simulation.measure_error(game.simulation.motion());
  }
  ASSERT_NEAR(game.body(1, "y_m"), -4, 1e-4);
  EXPECT_LT(error.overlap_m, 0.02);
}

}  // namespace
}  // namespace looplab::test
