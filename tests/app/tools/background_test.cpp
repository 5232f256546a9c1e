#include "app/tools/background.hpp"

#include <gmock/gmock.h>

#include "tests/support/eventually.hpp"

namespace looplab::test {
namespace {

TEST(Background, ACancelledJobIsNotWaitedForButHoldsUpWhatIsTimed) {
  Background background;
  std::promise<void> step_ends;
  auto stuck =
      background.start(Background::Start::now,
                       [step = step_ends.get_future()](const std::stop_token&) { step.wait(); });
  stuck = {};
  std::atomic<bool> began = false;
  auto timed = background.start(Background::Start::alone, [&](const std::stop_token&) {
    began = true;
    return 7;
  });
  for (int frame = 0; frame < 3; ++frame) {
    background.update(true);
    EXPECT_FALSE(background.ends_within(std::chrono::milliseconds(5)));
  }
  EXPECT_GT(background.overdue(), Duration());

  step_ends.set_value();
  EXPECT_TRUE(eventually([&] {
    background.update(false);
    return background.overdue() == Duration();
  }));
  EXPECT_TRUE(background.ends_within(std::chrono::minutes(1)));
  EXPECT_FALSE(began);
  background.update(true);
  ASSERT_TRUE(eventually([&] { return timed.ready(); }));
  EXPECT_EQ(timed.take(), 7);
  EXPECT_FALSE(timed.running());
}

TEST(Background, AJobThatIsCancelledWhileItWaitsStillGivesItsResult) {
  Background background;
  auto job = background.start(Background::Start::alone,
                              [](const std::stop_token& stop) { return stop.stop_requested(); });
  job.cancel();
  background.update(false);
  ASSERT_TRUE(eventually([&] { return job.ready(); }));
  EXPECT_TRUE(job.take());
}

}  // namespace
}  // namespace looplab::test
