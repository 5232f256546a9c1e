#include <gmock/gmock.h>

#include "engine/scene/scene_edits.hpp"
#include "engine/sim/simulation.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

class ForcesOnEachEngine : public EngineTest {
 protected:
  void start(const std::string& members) {
    settings_.engine = GetParam();
    simulation_.emplace(scene_with(members), settings_, probe_);
  }
  void run(int steps, double hz = 60) {
    for (int i = 0; i < steps; ++i) simulation_.value().step(Seconds(1 / hz));
  }
  /// The overlay is turned on only now, as it is when a user pauses and then selects.
  const Snapshot& watch(int body) {
    Settings settings = settings_;
    settings.show_forces = true;
    settings.watch = body;
    simulation_.value().apply(Configure{settings});
    simulation_.value().write(snapshot_);
    return snapshot_;
  }
  Vec2 sum_on(int body, std::optional<ForceKind> kind = {}) {
    Vec2 sum;
    for (const Force& force : watch(body).forces) {
      if (force.kind == kind.value_or(force.kind)) sum = sum + force.newtons;
    }
    return sum;
  }
  void expect_balance() {
    for (const BodySpec& body : simulation_.value().scene().bodies) {
      if (body.type != BodyType::dynamic) continue;
      const float weight = 10 * mass_of(body);
      EXPECT_NEAR(sum_on(body.id, ForceKind::weight).y, -weight, 1e-3) << "body " << body.id;
      EXPECT_LT(length(sum_on(body.id)), 0.005 * weight) << "body " << body.id;
    }
  }

  Probe probe_;
  Settings settings_;
  std::optional<Simulation> simulation_;
  Snapshot snapshot_;
};

TEST_P(ForcesOnEachEngine, CancelInAStackAwakeAndAsleepAfterTheStepHasChanged) {
  for (const char* sleep : {"false", "true"}) {
    start(std::string(R"("solver": {"sleep": )") + sleep + R"(}, "bodies": [
      {"position": [0, -7.37], "shapes": [{"box": [3, 1]}]},
      {"position": [0.4, -6.36], "shapes": [{"box": [1, 1]}]},
      {"position": [5, -7], "shapes": [{"circle": 0.5}, {"circle": 0.3, "centre": [1.5, 0]}]}])");
    run(240);
    run(60, 25);
    expect_balance();
    EXPECT_NEAR(sum_on(1, ForceKind::contact).y, 30, 0.15);
    EXPECT_EQ(snapshot_.bodies[0].asleep, sleep[0] == 't');
  }
}

TEST_P(ForcesOnEachEngine, FrictionHoldsABoxOnASlope) {
  start(R"("bodies": [
    {"type": "static", "angle": 0.3, "material": {"friction": 1}, "shapes": [{"box": [10, 1]}]},
    {"position": [-0.3, 0.97], "angle": 0.3, "material": {"friction": 1}, "shapes": [{"box": [1, 1]}]}])");
  run(240);
  expect_balance();
  EXPECT_NEAR(dot(sum_on(2, ForceKind::contact), direction(0.3F)), 10 * std::sin(0.3), 0.05);
  EXPECT_TRUE(watch(1).forces.empty());
}

TEST_P(ForcesOnEachEngine, EveryJointCarriesWhatHangsFromEitherEnd) {
  for (const std::string joint :
       {R"("type": "hinge", "at": [0, 2])", R"("type": "weld", "at": [0.2, 2])",
        R"("type": "rope")", R"("type": "slider", "direction": 0)",
        R"("type": "slider", "direction": 1, "limits": [0, 0.01])",
        R"("type": "slider", "direction": 2, "motor": {"speed": 0, "strength": 100})",
        R"("type": "spring", "damping": 6)",
        R"("type": "spring", "damping": 6, "plain_force": true)"}) {
    for (const char* ends : {R"(, "body": 2, "base": 1)", R"(, "body": 1, "base": 2)"}) {
      SCOPED_TRACE(joint + ends);
      start(R"("bodies": [{"position": [0, 3], "shapes": [{"box": [2, 1]}]},
                          {"position": [0, 1], "shapes": [{"box": [1, 1]}]}],
               "joints": [{"type": "weld", "body": 1}, {)" +
            joint + ends + "}]");
      run(900);
      expect_balance();
      EXPECT_NEAR(sum_on(2, ForceKind::joint).y, 10, 0.05);
    }
  }
}

TEST_P(ForcesOnEachEngine, AThrusterShowsItsWholeStrengthThoughItMovesWhatIsWeldedToo) {
  start(R"("bounds": {"material": {"friction": 1}}, "bodies": [
    {"position": [0, -7.37], "material": {"friction": 1}, "shapes": [{"box": [2, 1]}],
     "thrusters": [{"direction": 0, "strength": 8}]},
    {"position": [0, -6.37], "shapes": [{"box": [1, 1]}]}],
    "joints": [{"type": "weld", "body": 2, "base": 1}])");
  run(240);
  expect_balance();
  EXPECT_NEAR(sum_on(1, ForceKind::thruster).x, 8, 1e-3);
  if (GetParam() != EngineKind::box2d || has_box2d_2()) {  // or the first sub-step takes most of it
    EXPECT_NEAR(sum_on(1, ForceKind::contact).x, -8, 0.1);
  }
  EXPECT_EQ(sum_on(2, ForceKind::thruster), Vec2{});
}

TEST_P(ForcesOnEachEngine, ThePointerCarriesWhatItHolds) {
  start(R"("bodies": [{"shapes": [{"box": [1, 1]}]}])");
  const Snapshot& shown = watch(1);
  simulation_.value().apply(Grab{shown.bodies[0].id, {}, shown.epoch});
  simulation_.value().apply(Drag{{1, 2}});
  run(240);
  expect_balance();
}

TEST_P(ForcesOnEachEngine, TheirSumIsTheMassTimesTheAcceleration) {
  start(R"("bodies": [
    {"position": [0, -7.37], "shapes": [{"box": [2, 1]}], "thrusters": [{"direction": 0, "strength": 15}]},
    {"position": [0, -6.37], "shapes": [{"box": [1, 1]}]}],
    "joints": [{"type": "weld", "body": 2, "base": 1}])");
  run(60);
  const float before = watch(2).bodies[1].velocity.x;
  run(1);
  const float acceleration = (watch(2).bodies[1].velocity.x - before) * 60;
  EXPECT_NEAR(acceleration, (15 - 0.2 * 30) / 3, 0.05);
  EXPECT_NEAR(sum_on(2).x, acceleration, 0.05);
  EXPECT_NEAR(sum_on(1).x, 2 * acceleration, 0.1);
}

INSTANTIATE_TEST_SUITE_P(Forces, ForcesOnEachEngine, testing::ValuesIn(all_engines), engine_name);

}  // namespace
}  // namespace looplab::test
