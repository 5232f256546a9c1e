// The user is heard within a second under any artificial load.
#include <gmock/gmock.h>

#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using UnderLoad = testing::TestWithParam<std::string>;
INSTANTIATE_TEST_SUITE_P(
    Interruption, UnderLoad,
    testing::Values("mode=single step-cost=60000", "step-cost=60000",
                    "handoff=lock step-cost=60000", "handoff=wait step-cost=60000",
                    "frame-cost=60000", "overload=100000000", "frame-spike=60000 spike-every=0.5",
                    "mode=single step-spike=60000 spike-every=0.5",
                    "handoff=lock step-spike=60000 spike-every=0.5",
                    "mode=single step=accumulator max-steps=1000 hz=2000 step-cost=50",
                    "handoff=lock step=accumulator max-steps=1000 hz=2000 step-cost=50",
                    "mode=pipelined frame-cost=60000", "mode=pipelined step-cost=60000",
                    "mode=jobs frame-cost=60000 parallel-share=1",
                    "mode=pipelined step=accumulator max-steps=1000 hz=2000 step-cost=50",
                    "mode=pipelined render-cost=60000"));

/// Puts the load on, and from `asked` on wants something.
struct ImpatientUser {
  static constexpr Time asked = 2300ms;

  ImpatientUser(const std::string& load, UserWants wants) : wish(wants) {
    clock = &runner.clock();
    runner.advance_to(100ms);
    runner.configure(settings_with("objects=1 " + load));
    runner.advance_to(asked);
  }

  UserWants wish;
  Clock* clock = nullptr;
  Runner runner{contact(), settings_with("objects=1"), {}, [this] {
                  return clock != nullptr && clock->now() >= asked ? wish : UserWants::nothing;
                }};
};

TEST_P(UnderLoad, QuittingEndsTheRun) {
  ImpatientUser user(GetParam(), UserWants::to_quit);
  user.runner.finish();
  EXPECT_LE(user.runner.clock().now(), ImpatientUser::asked + 1s);
}

TEST_P(UnderLoad, ClearingTheLoadBringsTheFramesAndStepsBack) {
  ImpatientUser user(GetParam(), UserWants::less_load);
  user.wish = UserWants::nothing;
  user.runner.configure(user.runner.settings().without_load());
  user.runner.advance_to(ImpatientUser::asked + 1s);
  const std::int64_t frames = user.runner.meter().sum_up({}, {}).frames();
  const std::int64_t steps = user.runner.meter().progress().steps;
  user.runner.advance_to(ImpatientUser::asked + 1500ms);
  const Summary summary = user.runner.finish();
  EXPECT_GE(summary.frames() - frames, 29);
  EXPECT_GE(summary.progress.steps - steps, 29);
}

TEST(Interruption, AUserWhoWantsNothingChangesNoFigure) {
  const std::string loop = "mode=single frame-cost=450 step-cost=1300";
  Runner runner(contact(), settings_with(loop), {.duration = 5s},
                [] { return UserWants::nothing; });
  runner.advance_to(never);
  EXPECT_EQ(summary_json(runner.finish()), summary_json(run_for(5s, loop)));
}

TEST(Interruption, DrawingAScenesFoamCanBeGivenUpAndThenNothingIsStepped) {
  std::string strokes;
  for (int i = 0; i < 2000; ++i) strokes += R"({"from": [0, 0], "kernel_radius": 1},)";
  const auto scene = scene_with(R"("foam": {"cell": 0.1, "strokes": [)" + strokes + "]}");
  int asked = 0;
  Runner runner(scene, settings_with(), {}, quit_when([&] { return ++asked > 2; }));
  EXPECT_LT(asked, 10);
  EXPECT_THAT(runner.refusal(), testing::Optional(testing::HasSubstr("foam was not drawn")));
}

}  // namespace
}  // namespace looplab::test
