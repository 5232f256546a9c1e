// Costs that vary, a noisy clock, and the filters that clean up a frame's time.
#include <gmock/gmock.h>

#include "engine/core/random.hpp"
#include "engine/loop/filter/godot.hpp"
#include "engine/loop/filter/snap.hpp"
#include "engine/settings/presets.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

Summary after_warmup(const std::string& changes, Duration warmup = 5s, Duration length = 10s) {
  Runner runner(contact(), settings_with("objects=1 mode=single " + changes), {length, {}, warmup});
  runner.advance_to(never);
  return runner.finish();
}

double judder_ms_of(const Summary& summary) {
  return summary.figures.timings[Timing::animation_error].mean_ms;
}

TEST(CostSpread, IsLogNormalWithAMeanOfOneAndFollowsTheSeed) {
  const std::string loop = "objects=1 mode=single step=fixed fps=0 frame-cost=10 cost-spread=0.5";
  const auto work = [&](const char* seed) {
    return run_for(40s, loop + seed).figures.timings[Timing::frame_work];
  };
  const Spread spread = work(" seed=1");
  EXPECT_NEAR(spread.mean_ms, 10, 0.25);
  EXPECT_NEAR(spread.p50_ms, 10 * std::exp(-0.125), 0.25);
  EXPECT_NEAR(spread.p95_ms, 10 * std::exp(1.645 * 0.5 - 0.125), 1);
  EXPECT_EQ(work(" seed=1").max_ms, spread.max_ms);
  EXPECT_NE(work(" seed=2").max_ms, spread.max_ms);
}

TEST(TimerNoise, MovesEachReadingByAtMostItsSizeAndNeverAddsUp) {
  const std::string loop = "objects=1 mode=single display=100 timer-noise=2";
  Capture seen;
  const Summary summary = run_for(10s, loop, &seen);
  EXPECT_NEAR(summary.figures.main_fps, 100, 1e-6);
  EXPECT_NEAR(judder_ms_of(summary), 4.0 / 3, 0.1);  // between two even draws from -2 to 2
  double largest_ms = 0;
  for (const StepSample& step : seen.steps) {
    const double error_ms = to_ms(step.progress.simulated - step.progress.steps * 10ms);
    EXPECT_NEAR(to_ms(step.progress.drift), error_ms, 1e-4);
    largest_ms = std::max(largest_ms, std::abs(error_ms));
  }
  EXPECT_NEAR(largest_ms, 1.99, 0.011);
  EXPECT_EQ(run_for(10s, loop).state_hash, summary.state_hash);
  EXPECT_NE(judder_ms_of(run_for(10s, loop + " seed=2")), judder_ms_of(summary));
}

TEST(TimerNoise, LargerThanAFrameNeverTurnsTimeBack) {
  for (const char* filter : {"none", "snap", "godot"}) {
    const Summary summary =
        after_warmup(std::string("fps=500 timer-noise=30 delta-filter=") + filter, 1s, 3s);
    EXPECT_NEAR(to_ms(summary.progress.drift), 0, 70) << filter;
  }
}

TEST(SnapFilter, SnapsWithinAFifthOfAMillisecondOfTheRoundedRate) {
  EXPECT_EQ(SnapFilter::snapped(16800us, 60), 16'666'667ns);
  EXPECT_EQ(SnapFilter::snapped(16900us, 60), 16900us);
  EXPECT_EQ(SnapFilter::snapped(33400us, 59.94), 2 * 16'666'667ns);
  EXPECT_EQ(SnapFilter::snapped(6854us, 144), 6'944'445ns);
  EXPECT_EQ(SnapFilter::snapped(7423us, 144), 7423us);
  EXPECT_EQ(SnapFilter::snapped(100us, 60), 100us);
}

TEST(SnapFilter, AveragesFourDeltasAndCarriesTheRemainder) {
  SnapFilter filter;
  const auto given = [&](Duration measured) {
    return filter.clean({measured, 10ms, {}, 100}).given;
  };
  EXPECT_EQ(given(10ms), 10ms);
  EXPECT_EQ(given(14ms + 3ns), 11ms);
  for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(given(10ms), 11ms + 1ns);
  EXPECT_EQ(given(10ms), 10ms);
}

TEST(SnapFilter, GivesUpOnAStallAndOnAFullAccumulator) {
  SnapFilter filter;
  const CleanDelta stall = filter.clean({81ms, 10ms, {}, 100});
  EXPECT_EQ(stall.given, 10ms);
  EXPECT_EQ(stall.dropped, 71ms);
  for (int frame = 0; frame < 4; ++frame)
    EXPECT_EQ(filter.clean({75ms, 10ms, {}, 100}).dropped, 0ms);
  const CleanDelta emptied = filter.clean({75ms, 10ms, 6ms, 100});
  EXPECT_EQ(emptied.given, -6ms);
  EXPECT_EQ(emptied.dropped, 81ms);

  const Summary run =
      after_warmup("step=accumulator delta-filter=snap frame-spike=500 spike-every=3", 1s, 4s);
  EXPECT_NEAR(to_ms(run.progress.dropped), 483, 17);
  EXPECT_NEAR(to_ms(run.progress.drift), -to_ms(run.progress.dropped), 1);
}

TEST(SnapFilter, KeepsAnAccumulatorFromLockingAtHalfRateAndRunsATenthOfAPercentSlow) {
  const std::string loop = "step=accumulator display=59.94 frame-cost=10 step-cost=5";
  EXPECT_NEAR(after_warmup(loop, 1s, 5s).figures.main_fps, 59.94, 1e-4);
  EXPECT_NEAR(after_warmup(loop, 7s).figures.main_fps, 29.97, 1e-4);
  const Summary snapped = after_warmup(loop + " delta-filter=snap", 1s, 40s);
  EXPECT_NEAR(snapped.figures.main_fps, 59.94, 1e-4);
  EXPECT_EQ(snapped.progress.steps, snapped.frames());
  EXPECT_NEAR(to_ms(snapped.progress.drift), -40, 0.05);
  EXPECT_NEAR(snapped.realtime_factor(), 0.999, 1e-5);
}

TEST(GodotFilter, TheJitterFixKeepsOneStepAFrameAtTheEdgeOfAStepAndKeepsTime) {
  const std::string loop = "step=accumulator timer-noise=1 delta-filter=";
  EXPECT_GT(after_warmup(loop + "none").figures.repeated_frames, 100);
  const Summary fixed = after_warmup(loop + "godot");
  EXPECT_EQ(fixed.figures.repeated_frames, 0);
  EXPECT_EQ(fixed.figures.skipped_snapshots, 0);
  for (const char* rates : {"fps=59", "fps=144", "fps=25 hz=120", "display=59.94"})
    EXPECT_NEAR(to_ms(after_warmup(loop + "godot " + rates).progress.drift), 0, 20) << rates;
}

TEST(GodotFilter, TheJitterFixBendsTimeByAtMostHalfAStep) {
  constexpr Seconds sixtieth{1.0 / 60};
  JitterFix fix;
  Random random(1);
  Duration real{};
  Duration given{};
  for (int frame = 0; frame < 5000; ++frame) {
    const Duration delta = from_ms(frame % 500 == 0 ? 90 : random.between(14, 20));
    real += delta;
    given += fix.bend(delta, given % to_duration(sixtieth), sixtieth);
    ASSERT_LE(std::chrono::abs(real - given), sixtieth / 2 + 1us) << frame;
  }
}

TEST(GodotFilter, SmoothingFindsTheRefreshRateAndThenGivesWholeRefreshes) {
  // Unity's published deltas at a steady 144 Hz.
  constexpr std::array uneven{6854us, 7423us, 6691us, 6707us, 7045us, 7346us, 6513us};
  RefreshSmoother smoother;
  for (std::size_t frame = 0; frame < 179; ++frame)
    ASSERT_EQ(smoother.smooth(uneven[frame % 7]), uneven[frame % 7]);
  for (std::size_t frame = 179; frame < 400; ++frame)
    ASSERT_EQ(smoother.smooth(uneven[frame % 7]), 6944us);
  EXPECT_EQ(smoother.refresh_hz(), 144);
  EXPECT_EQ(smoother.smooth(22ms) % 6944us, 0us);
  EXPECT_EQ(smoother.smooth(2s), 2s);
  for (int frame = 0; frame < 128; ++frame) smoother.smooth(10ms);
  EXPECT_EQ(smoother.smooth(10ms), 10ms) << "it stops once frames are far from its estimate";
}

TEST(GodotFilter, SmoothsOnlyWithVsyncAndIsInThePreset) {
  // With steps this long, the jitter fix leaves the deltas alone.
  const std::string loop = "timer-noise=0.4 delta-filter=godot hz=7 ";
  EXPECT_LT(judder_ms_of(after_warmup(loop + "display=144")), 0.01);
  EXPECT_GT(judder_ms_of(after_warmup(loop + "fps=144")), 0.1);
  for (const Preset& preset : all_presets()) {
    EXPECT_EQ(preset.applied_to(settings_with("delta-filter=snap")).delta_filter,
              preset.name == "godot" ? DeltaFilterKind::godot : DeltaFilterKind::none);
  }
}

TEST(DisplayFilter, IgnoresTheClockAndAddsUpToRealTime) {
  const std::string loop = "display=144 timer-noise=0.5 delta-filter=";
  EXPECT_GT(judder_ms_of(after_warmup(loop + "none")), 0.3);
  EXPECT_LT(judder_ms_of(after_warmup(loop + "display")), 1e-5);
  for (const char* uneven : {"frames-in-flight=2", "frames-in-flight=3 swapchain=mailbox",
                             "mode=pipelined", "swapchain=vrr", "display=0"}) {
    const Summary summary = after_warmup(loop + "display frame-cost=7 cost-spread=0.3 " + uneven);
    EXPECT_NEAR(summary.realtime_factor(), 1, 0.003) << uneven;
  }
}

TEST(Drift, IsGameTimeLessRealTimeFromAnyCauseButNotAPause) {
  EXPECT_NEAR(to_ms(after_warmup("step=accumulator fps=47").progress.drift), 0, 1e-4);
  EXPECT_NEAR(to_seconds(after_warmup("step=fixed fps=120").progress.drift), 10, 0.02);
  EXPECT_NEAR(to_seconds(after_warmup("mode=multi step-cost=40").progress.drift),
              -10 * (1 - 25.0 / 60), 0.05);

  Runner runner(contact(), settings_with());
  for (int second = 1; second <= 3; ++second) {
    runner.set_paused(second == 2);
    runner.advance_to(second * 1s);
  }
  EXPECT_NEAR(to_ms(runner.finish().progress.drift), 0, 1e-4);
}

TEST(StepPhase, SlidesByAMillisecondASecondAgainstADisplayThatIsATenthOfAPercentSlow) {
  for (const auto& [loop, slide_ms] :
       {std::pair{"mode=single step=accumulator frame-cost=1", 8.0},
        {"mode=multi", 8.0},
        {"mode=pipelined step=accumulator frame-cost=1", 8.0},
        {"mode=single step=accumulator frame-cost=1 delta-filter=snap", 0.0}}) {
    Capture seen;
    run_for(10s, std::string("objects=1 display=59.94 ") + loop, &seen);
    const auto phase_ms = [&](std::size_t frame) {
      return to_ms(seen.frames.at(frame).step_phase.value_or(-1h));
    };
    EXPECT_GE(phase_ms(60), 0) << loop;
    EXPECT_NEAR(std::remainder(phase_ms(540) - phase_ms(60) - slide_ms, 1000.0 / 60), 0, 0.02)
        << loop;
  }
}

TEST(SnapFilter, GivesOutOnlyTheTimeThatPassedHoweverLongAStepIs) {
  for (const std::string step : {"delta", "accumulator"}) {
    const Summary summary =
        run_for(20s, "objects=1 mode=single delta-filter=snap hz=1 step=" + step);
    EXPECT_NEAR(to_seconds(summary.progress.simulated), 20, 0.001) << step;
    EXPECT_EQ(summary.progress.dropped, 0s) << step;
  }
}

}  // namespace
}  // namespace looplab::test
