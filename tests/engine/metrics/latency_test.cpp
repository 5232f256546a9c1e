// Input latency, picture lag and the start of a run, against timetables worked out by hand.
#include <gmock/gmock.h>

#include "engine/metrics/formats.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

Spread spread_in(const std::string& loop, Timing timing) {
  return run_for(20s, "objects=5 " + loop).figures.timings[timing];
}

// Twelve frames read input during each step, and wait 1 to 12 frames for the next to be shown.
TEST(InputLatency, CountsEveryFramesReading) {
  const Spread slow_steps = spread_in("hz=5", Timing::input_latency);
  // Four readings wait for the first step, and twelve for each of the others.
  EXPECT_NEAR(slow_steps.mean_ms * static_cast<double>(slow_steps.count),
              (4 * 2.5 + static_cast<double>(slow_steps.count - 4) * 6.5) * 1000 / 60, 0.01);
  EXPECT_NEAR(slow_steps.max_ms, 200, 1e-3);

  const Spread one_thread =
      spread_in("mode=single step=accumulator display=144 frame-cost=2 step-cost=1 hz=10",
                Timing::input_latency);
  EXPECT_NEAR(one_thread.mean_ms, 53.5, 0.5);
  EXPECT_NEAR(one_thread.max_ms, 15 * 1000.0 / 144, 1e-3);
}

TEST(InputLatency, IsOnTheRowOfTheFrameThatReadTheInput) {
  const auto file = make_frames_csv();
  run_for(450ms, "mode=single step=accumulator hz=5 fps=20", file.get());
  EXPECT_THAT(Csv(file->text + file->tail()).texts("input_latency_ms"),
              testing::ElementsAre("150.0000", "100.0000", "50.0000", "0.0000", "150.0000",
                                   "100.0000", "50.0000", "0.0000", ""));
}

TEST(InputLatency, NeverTimesAPause) {
  Runner runner(contact(), settings_with("hz=5"));
  runner.advance_to(1100ms);
  runner.set_paused(true);
  runner.advance_to(5s);
  runner.set_paused(false);
  runner.advance_to(6s);
  EXPECT_LE(runner.finish().figures.timings[Timing::input_latency].max_ms, 201);
}

TEST(PictureLag, InterpolationAddsToItAndExtrapolationTakesFromIt) {
  const auto lag_with = [](const std::string& smoothing) {
    return spread_in("mode=single step=accumulator hz=10 fps=100 frame-cost=4 " + smoothing,
                     Timing::picture_lag)
        .mean_ms;
  };
  EXPECT_NEAR(lag_with("smoothing=none"), 45 + 4, 0.3);
  EXPECT_NEAR(lag_with("smoothing=interpolate"), 100 + 4, 1e-3);
  EXPECT_NEAR(lag_with("smoothing=extrapolate"), 4, 1e-3);
}

TEST(PictureLag, DroppedTimeIsNoPartOfIt) {
  // Each frame of 100 ms shows the one step that fell due as it began.
  for (const std::string policy :
       {"step=fixed hz=50", "step=delta max-delta=20", "step=accumulator hz=50 max-steps=1"}) {
    EXPECT_NEAR(spread_in("mode=single frame-cost=100 " + policy, Timing::picture_lag).max_ms, 100,
                1e-3)
        << policy;
  }
}

TEST(Start, ASteadyRunShowsNoJudderAtAll) {
  for (const std::string loop :
       {"display=60 frame-cost=10 step-cost=5", "display=60 step-cost=5 smoothing=interpolate",
        "frame-cost=10 step-cost=5", "mode=single frame-cost=10 step-cost=5",
        "mode=single step=accumulator display=60 frame-cost=10 step-cost=5"}) {
    const Figures figures = run_for(5s, loop).figures;
    EXPECT_LT(figures.timings[Timing::animation_error].max_ms, 1e-3) << loop;
    EXPECT_NEAR(figures.timings[Timing::frame].max_ms, 1000.0 / 60, 1e-3) << loop;
    EXPECT_EQ(figures.repeated_frames, 0) << loop;
  }
}

TEST(Start, TheWarmUpIsLeftOutAndTheDurationFollowsIt) {
  Runner runner(contact(), settings_with("frame-spike=300 spike-every=1.5"),
                {.duration = 500ms, .warmup = 2s});
  runner.advance_to(never);
  const Summary summary = runner.finish();
  EXPECT_EQ(runner.meter().latest(), 2500ms);
  EXPECT_EQ(summary.wall, 500ms);
  EXPECT_EQ(summary.progress.steps, 30);
  EXPECT_NEAR(summary.figures.timings[Timing::frame].max_ms, 1000.0 / 60, 1e-3);
}

TEST(InputLatency, AtEqualRatesASmallCostChangesItOnlyByThatCost) {
  EXPECT_NEAR(spread_in("step-cost=2", Timing::input_latency).mean_ms, 1000.0 / 60, 1e-3);
  EXPECT_NEAR(spread_in("step-cost=2 frame-cost=0.1", Timing::input_latency).mean_ms,
              1000.0 / 60 + 0.1, 1e-3);

  Runner runner(contact(), settings_with("step-cost=2 mode=single"));
  runner.advance_to(1s);
  runner.configure(settings_with("step-cost=2"));
  runner.advance_to(2s);
  runner.meter().start_over();
  runner.advance_to(3s);
  EXPECT_NEAR(runner.finish().figures.timings[Timing::input_latency].mean_ms, 1000.0 / 60, 1e-3);
}

TEST(PressLatency, AddsTheWaitToBeRead) {
  for (const double fps : {30, 240}) {
    const Spread press =
        spread_in("mode=single frame-cost=2 fps=" + std::to_string(fps), Timing::press_latency);
    EXPECT_NEAR(press.mean_ms, 2 + 500 / fps, 1e-3);
    EXPECT_NEAR(press.p95_ms, 2 + 950 / fps, 1e-3);
    EXPECT_NEAR(press.max_ms, 2 + 1000 / fps, 1e-3);
  }
}

TEST(Start, NoRowAfterAResumeReadsFasterThanTheSimulatorRuns) {
  // A row can hold less than two turns. Those of 40 ms have up to 3 steps, and after a spike the
  // simulator catches up.
  for (const auto& [loop, fastest] : std::vector<std::pair<std::string, double>>{
           {"", 60},
           {"step=accumulator step-spike=40 spike-every=0.1", 64},
           {"step=delta", 60},
           {"mode=single step=accumulator frame-cost=100", 60},
           {"mode=single step=accumulator fps=25", 75}}) {
    for (Duration resumed = 1s; resumed < 1250ms; resumed += 10ms) {
      Capture seen;
      Runner runner(contact(), settings_with("objects=1 " + loop));
      runner.meter().add_observer(seen);
      runner.advance_to(300ms);
      runner.set_paused(true);
      runner.advance_to(resumed);
      runner.set_paused(false);
      runner.advance_to(1600ms);
      const auto first = std::ranges::find_if(
          seen.rows, [](const Row& row) { return row.time > 1s && row.sim_fps > 0; });
      ASSERT_NE(first, seen.rows.end());
      EXPECT_LT(first->sim_fps, fastest + 0.01) << loop << " resumed at " << to_ms(resumed);
    }
  }
}

}  // namespace
}  // namespace looplab::test
