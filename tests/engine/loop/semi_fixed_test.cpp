// The semi-fixed policy, alone and in the sandbox.
#include "engine/loop/policy/semi_fixed.hpp"

#include <gmock/gmock.h>

#include "engine/loop/timestep.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

TEST(SemiFixed, TakesWholeStepsAndThenOneForTheRest) {
  SemiFixedPolicy policy(4);
  Timestep timestep(policy, 100);
  // Each step's length and its end, in ms.
  const auto steps_up_to = [&](Time now) {
    std::vector<std::pair<long, long>> steps;
    for (const Step step : timestep.steps_due(now))
      steps.emplace_back(std::lround(to_ms(step.dt)), std::lround(to_ms(step.ends_at)));
    return steps;
  };
  using testing::ElementsAre;
  using testing::Pair;
  EXPECT_THAT(steps_up_to(23ms), ElementsAre(Pair(10, 10), Pair(10, 20), Pair(3, 23)));
  EXPECT_THAT(steps_up_to(27ms), ElementsAre(Pair(4, 27)));
  EXPECT_THAT(steps_up_to(27ms), ElementsAre());
  EXPECT_THAT(steps_up_to(47ms + 1ns), ElementsAre(Pair(10, 37), Pair(10, 47)));
  EXPECT_EQ(timestep.dropped(), Seconds());

  EXPECT_EQ(steps_up_to(102ms).size(), 4);
  EXPECT_NEAR(to_ms(timestep.dropped()), 15, 1e-3);
  EXPECT_EQ(timestep.capped_turns(), 1);
}

TEST(SemiFixed, StepsThatAreNotReachedAreDroppedAtTheirOwnLengths) {
  SemiFixedPolicy policy;
  Timestep timestep(policy, 100);
  ASSERT_TRUE(timestep.next_step(23ms));
  timestep.drop_remaining_steps();
  EXPECT_NEAR(to_ms(timestep.dropped()), 13, 1e-6);
}

TEST(SemiFixed, NeitherTunnelsNorJuddersInSlowFrames) {
  for (const std::string engine : {"box2d", "chipmunk"}) {
    const std::string slow = "mode=single objects=100 frame-cost=110 engine=" + engine;
    ASSERT_GT(run_for(10s, slow + " step=delta").census.escaped, 0);
    ASSERT_GT(run_for(10s, slow + " step=accumulator").figures.judder_ms, 5);
    const Summary summary = run_for(10s, slow + " step=semi-fixed");
    EXPECT_EQ(summary.census.escaped, 0);
    EXPECT_NEAR(summary.figures.judder_ms, 0, 1e-3);
    EXPECT_NEAR(summary.figures.sim_fps, 7 / 0.11, 0.1);
    EXPECT_NEAR(summary.realtime_factor(), 1, 1e-3);
  }
}

// As when a real frame is a little longer than a step.
TEST(SemiFixed, AVeryShortLastStepUpsetsTheSolver) {
  for (const std::string engine : {"box2d", "chipmunk"}) {
    const std::string crowd = "mode=single objects=360 fps=59.99 engine=" + engine;
    const Summary summary = run_for(10s, crowd + " step=semi-fixed");
    EXPECT_NEAR(summary.figures.sim_fps, 120, 0.5);
    EXPECT_EQ(summary.census.escaped > 0, engine == "chipmunk" || has_box2d_2()) << engine;
    EXPECT_EQ(run_for(10s, crowd + " step=accumulator").census.escaped, 0) << engine;
  }
}

}  // namespace
}  // namespace looplab::test
