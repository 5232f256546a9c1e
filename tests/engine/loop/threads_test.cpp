// Real threads on the real clock. These find most under ThreadSanitizer.
#include <gtest/gtest.h>

#include "engine/core/random.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

void expect_whole(const Snapshot& snapshot) {
  ASSERT_EQ(std::ssize(snapshot.bodies), snapshot.census.bodies);
  for (const BodyView& body : snapshot.bodies) {
    ASSERT_LT(length(body.pose.position), length(snapshot.bounds.size));
  }
}

TEST(Threads, HundredsOfSwitchesResetsAndCountChangesDuringDragsAreClean) {
  Runner runner(contact(), settings_with("clock=real hz=2000 fps=1000"));
  Random random(7);
  int held_frames = 0;
  for (int turn = 0; turn < 2400; ++turn) {
    const Snapshot& shown = *runner.picture().snapshot;
    Settings settings = runner.settings();
    switch (random.below(8)) {
      case 0:
      case 1:
        settings.mode = settings.mode == Mode::multi ? Mode::single : Mode::multi;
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
  EXPECT_EQ(runner.finish().figures.backward_frames, 0);
}

// Each snapshot must be exactly the state that a plain simulation has at that step.
TEST(Threads, NoSnapshotIsTornOrBackward) {
  const Settings settings = settings_with("clock=real hz=2000 fps=0 objects=100");
  Probe probe;
  Simulation reference(contact(), settings, probe);
  Snapshot expected;
  Runner runner(contact(), settings, {.steps = 3000});
  while (!runner.done()) {
    runner.frame();
    const Snapshot& shown = *runner.picture().snapshot;
    ASSERT_GE(shown.step, reference.steps());
    while (reference.steps() < shown.step) reference.step(Seconds(1.0 / 2000));
    reference.write(expected);
    ASSERT_TRUE(
        std::ranges::equal(shown.bodies, expected.bodies, {}, &BodyView::pose, &BodyView::pose));
  }
  EXPECT_EQ(reference.steps(), 3000);
}

}  // namespace
}  // namespace looplab::test
