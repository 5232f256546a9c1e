// A window that the system holds, as Windows does while its title bar is dragged.
#include <gmock/gmock.h>

#include "tests/support/recorded_run.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

/// Held once, from 1 s on.
struct HeldDisplay final : Display {
  HeldDisplay(Runner& held, Duration time) : runner(held), length(time) {}

  void read_input() override {
    Clock& clock = runner.clock();
    if (clock.now() < 1s || length == 0s) return;
    const Time end = clock.now() + std::exchange(length, 0s);
    runner.hold();
    while (clock.now() < end) {
      clock.sleep_until(clock.now() + 16ms);
      runner.hold();
    }
  }

  Summary run_until(Time end) {
    while (runner.meter().latest() < end) runner.frame(*this);
    return runner.finish();
  }

  Runner& runner;
  Duration length;
};

void expect_steady_frames(const Summary& summary) {
  const Figures& figures = summary.figures;
  EXPECT_NEAR(figures.main_fps, 60, 0.01);
  EXPECT_NEAR(figures.timings[Timing::frame].max_ms, 16.67, 0.01);
  EXPECT_LT(figures.timings[Timing::input_latency].max_ms, 60);
  EXPECT_LT(figures.timings[Timing::animation_error].max_ms, 20);
  EXPECT_EQ(figures.stutter_share, 0);
  EXPECT_EQ(summary.progress.dropped, 0s);
  EXPECT_EQ(summary.lost_samples, 0);
}

TEST(Hold, TheSimulatorCarriesOnAndNoFrameIsSlow) {
  for (const char* handoff : {"latest", "queue", "lock"}) {
    SCOPED_TRACE(handoff);
    // More steps than the channel from the simulator holds.
    Runner runner(contact(),
                  settings_with(std::string("objects=1 hz=1000 frame-cost=3 handoff=") + handoff));
    const Summary summary = HeldDisplay(runner, 5s).run_until(7s);

    expect_steady_frames(summary);
    EXPECT_NEAR(summary.figures.sim_fps, 1000, 0.1);
    EXPECT_NEAR(static_cast<double>(summary.progress.steps), 7000, 20);
    EXPECT_NEAR(static_cast<double>(summary.frames()), 118, 2);
  }
}

TEST(Hold, OnOneThreadTheWorldWaitsAndTakesNoLongStep) {
  for (const char* policy : {"delta", "accumulator", "fixed", "delta mode=pipelined",
                             "delta mode=jobs", "delta display=60 delta-filter=display"}) {
    SCOPED_TRACE(policy);
    Runner runner(contact(), settings_with(std::string("mode=single frame-cost=3 step=") + policy));
    const RecordedRun recorded(runner);
    const Summary summary = HeldDisplay(runner, 2s).run_until(4s);

    expect_steady_frames(summary);
    EXPECT_NEAR(summary.figures.sim_fps, 60, 0.5);
    EXPECT_NEAR(to_seconds(summary.progress.simulated), 2, 0.07);
    EXPECT_NEAR(summary.progress.simulated / Seconds(summary.wall), 1, 0.02);
    EXPECT_FALSE(runner.paused());
    EXPECT_EQ(first_difference(recorded.read()), std::nullopt);
  }
}

TEST(Hold, ItsRowsAreMarkedAndNoRateFalls) {
  for (const char* mode : {"mode=multi", "mode=single", "mode=pipelined", "mode=jobs"}) {
    SCOPED_TRACE(mode);
    Runner runner(contact(), settings_with(mode));
    Capture seen;
    runner.meter().add_observer(seen);
    HeldDisplay(runner, 1100ms).run_until(3s);

    ASSERT_EQ(seen.rows.size(), 12);
    for (const Row& row : seen.rows) {
      EXPECT_EQ(row.held, row.time > 1s && row.time <= 2s) << to_seconds(row.time);
      EXPECT_NEAR(row.main_fps, 60, 0.01);
      EXPECT_NEAR(row.sim_fps, 60, 0.01);
      EXPECT_NEAR(row.realtime_factor, 1, 0.001);
    }
  }
}

}  // namespace
}  // namespace looplab::test
