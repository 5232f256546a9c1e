// Real threads on the real clock. These find most under ThreadSanitizer.
#include <gtest/gtest.h>

#include "engine/core/random.hpp"
#include "engine/settings/setting.hpp"
#include "tests/support/recorded_run.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

void expect_whole(const Snapshot& snapshot) {
  ASSERT_EQ(std::ssize(snapshot.bodies), snapshot.census.bodies);
  for (const BodyView& body : snapshot.bodies) {
    ASSERT_LT(length(body.pose.position), length(snapshot.bounds.size));
  }
}

TEST(Threads, HundredsOfSwitchesResetsAndCountChangesDuringDragsAreCleanAndReplay) {
  Runner runner(contact(),
                settings_with("clock=real hz=2000 fps=1000 overload=200 render-cost=0.01 "
                              "frame-cost=0.02 cost-spread=0.3 delta-filter=godot"));
  RecordedRun recorded(runner);
  Random random(7);
  int held_frames = 0;
  for (int turn = 0; turn < 2400; ++turn) {
    const Snapshot& shown = *runner.picture().snapshot;
    Settings settings = runner.settings();
    switch (random.below(8)) {
      case 0:
      case 1:
        settings.mode = static_cast<Mode>(random.below(setting_named("mode").choices.size()));
        settings.cores = 1 + static_cast<int>(random.below(4));
        break;
      case 2:
        settings.objects = 1 + static_cast<int>(random.below(60));
        break;
      case 3:
        ASSERT_TRUE(runner.post(Reset{}));
        break;
      case 4:
        runner.set_paused(random.below(4) == 0);
        break;
      default:
        if (shown.bodies.empty()) break;
        ASSERT_TRUE(
            runner.post(Grab{shown.bodies[random.below(shown.bodies.size())].id, {}, shown.epoch}));
    }
    runner.configure(settings);
    ASSERT_TRUE(runner.post(Drag{{random.between(-20, 20), random.between(-20, 20)}}));
    runner.frame();
    expect_whole(*runner.picture().snapshot);
    held_frames += runner.picture().snapshot->grip ? 1 : 0;
  }
  EXPECT_GT(held_frames, 100);
  const Summary summary = runner.finish();
  EXPECT_EQ(summary.figures.backward_frames, 0);
  const Recording recording = recorded.read();
  EXPECT_EQ(std::ssize(recording.steps), summary.progress.steps);
  EXPECT_EQ(first_difference(recording), std::nullopt);
}

TEST(Threads, HandoffsAndSmoothingSwitchWhileRunning) {
  Runner runner(contact(), settings_with("clock=real hz=2000 fps=2000"));
  Random random(3);
  for (int turn = 0; turn < 600; ++turn) {
    Settings settings = runner.settings();
    if (turn % 2 == 0)
      settings.handoff =
          static_cast<HandoffKind>(random.below(setting_named("handoff").choices.size()));
    settings.smoothing = static_cast<Smoothing>(random.below(3));
    runner.configure(settings);
    runner.set_paused(turn % 50 > 45);
    runner.frame();
    expect_whole(*runner.picture().snapshot);
  }
  EXPECT_GT(runner.finish().progress.steps, 0);
}

using EachHandoff = testing::TestWithParam<std::string_view>;
INSTANTIATE_TEST_SUITE_P(Threads, EachHandoff, testing::ValuesIn(setting_named("handoff").choices));

// Each snapshot must be exactly the state that a plain simulation has at that step.
TEST_P(EachHandoff, NoSnapshotIsTornAndOnlySwapGoesBackward) {
  constexpr int steps = 1500;
  const Settings settings =
      settings_with("clock=real hz=2000 fps=0 objects=100 handoff=" + std::string(GetParam()));
  Probe probe;
  Simulation reference(contact(), settings, probe);
  std::vector<Snapshot> states(steps + 1);
  for (Snapshot& state : states) {
    reference.write(state);
    reference.step(Seconds(1.0 / 2000));
  }
  Runner runner(contact(), settings, {.steps = steps});
  while (!runner.done()) {
    runner.frame();
    const Snapshot& shown = *runner.picture().snapshot;
    const Snapshot& expected = states.at(shown.step);
    ASSERT_TRUE(
        std::ranges::equal(shown.bodies, expected.bodies, {}, &BodyView::pose, &BodyView::pose));
  }
  const Summary summary = runner.finish();
  EXPECT_EQ(summary.progress.steps, steps);
  EXPECT_TRUE(GetParam() == "swap" || summary.figures.backward_frames == 0);
  EXPECT_TRUE(GetParam() != "queue" || summary.figures.skipped_snapshots == 0);
}

}  // namespace
}  // namespace looplab::test
