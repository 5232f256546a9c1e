// A simulator on a real thread, in a step that ends only when the test says so.
#include <gmock/gmock.h>

#include <future>

#include "tests/support/eventually.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

class LongStep : public testing::TestWithParam<std::string>, private Observer {
 protected:
  struct Stall {
    std::shared_future<void> until;
    void tick(Arena& /*arena*/, Seconds /*dt*/) const { until.wait(); }
  };

  LongStep() {
    runner.add_tick(Stall{step_ends.get_future()}, {.name = "stall"});
    runner.meter().add_observer(*this);
    frames_until([&] { return runner.step_under_way() > Duration(); });
  }
  ~LongStep() override { end_step(); }

  void end_step() { step_ends = {}; }  // a broken promise wakes it too
  void frames_until(const std::function<bool()>& happened) {
    ASSERT_TRUE(eventually([&] {
      runner.frame();
      return happened();
    }));
  }

  std::vector<Mode> measured_modes;
  std::promise<void> step_ends;
  Runner runner{contact(), settings_with("clock=real objects=5 handoff=" + GetParam())};

 private:
  void on_frame(const FrameSample& /*frame*/, const Settings& settings) override {
    measured_modes.push_back(settings.mode);
  }
};

TEST_P(LongStep, AnotherModeWaitsForItWhileFramesGoOnAndAreReportedAsWhatTheyAre) {
  Settings settings = runner.settings();
  settings.mode = Mode::single;
  runner.configure(settings);
  measured_modes.clear();
  for (int frame = 0; frame < 3; ++frame) runner.frame();
  EXPECT_THAT(measured_modes, testing::AllOf(testing::SizeIs(3), testing::Each(Mode::multi)));
  EXPECT_EQ(runner.picture().snapshot->step, 0);

  end_step();
  frames_until([&] { return runner.picture().snapshot->step > 3; });
  EXPECT_EQ(measured_modes.back(), Mode::single);
}

TEST_P(LongStep, SuspendingCanBeTriedAgainOrGivenUp) {
  EXPECT_FALSE(runner.try_suspend());
  runner.frame();
  EXPECT_FALSE(runner.try_suspend());
  end_step();
  frames_until([&] { return runner.picture().snapshot->step > 3; });
  EXPECT_TRUE(eventually([&] { return runner.try_suspend(); }));
  EXPECT_EQ(runner.step_under_way(), Duration());
  EXPECT_EQ(runner.finish().settings.mode, Mode::multi);
}

INSTANTIATE_TEST_SUITE_P(Handoffs, LongStep, testing::Values("latest", "queue", "wait"));

}  // namespace
}  // namespace looplab::test
