#include <gmock/gmock.h>

#include <algorithm>

#include "engine/loop/frame_rate_limiter.hpp"
#include "engine/time/virtual_clock.hpp"
#include "tests/support/property.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

Figures figures_of(std::initializer_list<std::pair<int, Duration>> runs_of_frames) {
  Statistics statistics;
  for (const auto& [count, interval] : runs_of_frames) {
    for (int i = 0; i < count; ++i) statistics.add(FrameSample{.interval = interval});
  }
  return statistics.figures();
}

TEST(Statistics, RatesAndLowsAreCountsOverSummedTime) {
  const Figures figures = figures_of({{990, 10ms}, {9, 20ms}, {1, 200ms}});
  EXPECT_NEAR(figures.main_fps, 1000 / 10.28, 1e-9);
  EXPECT_NEAR(figures.low_1_fps, 10 / 0.38, 1e-9);
  EXPECT_NEAR(figures.low_01_fps, 5, 1e-9);
  const Spread& frame = figures.timings[Timing::frame];
  EXPECT_DOUBLE_EQ(frame.mean_ms, 10.28);
  EXPECT_DOUBLE_EQ(frame.p50_ms, 10);
  EXPECT_DOUBLE_EQ(frame.p99_ms, 10);
  EXPECT_DOUBLE_EQ(frame.max_ms, 200);
  EXPECT_DOUBLE_EQ(frame.total_ms, 10'280);
}

TEST(Statistics, StutterIsTheShareOfTimeInSuddenlyLongFrames) {
  EXPECT_DOUBLE_EQ(figures_of({{40, 10ms}, {1, 100ms}, {50, 10ms}}).stutter_share, 0.1);
  EXPECT_EQ(figures_of({{40, 10ms}, {1, 25ms}}).stutter_share, 0);
  EXPECT_EQ(figures_of({{40, 100ms}}).stutter_share, 0);
}

TEST(Statistics, TheHistogramCountsEachFrameInItsBin) {
  const auto counts = figures_of({{3, 1ms}, {5, 15ms}, {2, 17ms}, {1, 9s}}).frame_histogram.counts;
  EXPECT_THAT(counts,
              testing::ElementsAre(3, 0, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1));
}

TEST(Metrics, LatenessIsHowLongAfterItsDeadlineAThreadWoke) {
  VirtualClock clock;
  std::jthread hiccup = clock.start_thread([&](const std::stop_token&) {
    clock.sleep_until(19ms);
    clock.stall(4ms);
  });
  FrameRateLimiter limiter(clock, {.cap = 50});
  const auto wait = [&] {
    limiter.wait_for_frame();
    return limiter.take_lateness();
  };
  EXPECT_EQ(wait(), 3ms);
  EXPECT_EQ(wait(), 0ms);
  clock.spend(25ms);
  EXPECT_EQ(wait(), std::nullopt);  // it never slept
  clock.join(hiccup);

  // Asleep from 987.64 ms until 1007.64 ms, the simulator is woken at 1050 ms.
  Runner runner(contact(), settings_with("hz=50"));
  runner.advance_to(1s);
  dynamic_cast<VirtualClock&>(runner.clock()).stall(50ms);
  runner.advance_to(2s);
  EXPECT_DOUBLE_EQ(runner.finish().figures.timings[Timing::step_lateness].total_ms, 42.36);
}

TEST(Statistics, NothingMeasuredGivesZerosAndNoNan) {
  const Figures figures = figures_of({});
  EXPECT_EQ(figures.main_fps, 0);
  EXPECT_EQ(figures.low_1_fps, 0);
  EXPECT_EQ(figures.timings[Timing::step].p99_ms, 0);
}

TEST(Distribution, PercentilesAreWithinTheStatedErrorOfSorting) {
  check_property([] {
    auto values = *rc::gen::nonEmpty<std::vector<int>>();
    const int percent = *rc::gen::resize(100, rc::gen::inRange(1, 101));
    Distribution distribution;
    for (const int value : values) distribution.add(Duration(value));
    std::ranges::sort(values);
    const double exact = values[(values.size() * percent + 99) / 100 - 1] / 1e6;
    RC_ASSERT(std::abs(distribution.percentile_ms(percent) - exact) <= 0.004 * std::abs(exact));
  });
}

TEST(Rows, SlowFramesReadTheirTrueRateInEveryRow) {
  for (const int frame_ms : {110, 600}) {
    Capture seen;
    run_for(6s, "mode=single max-delta=1000 frame-cost=" + std::to_string(frame_ms), &seen);
    ASSERT_GE(seen.rows.size(), 24);
    for (std::size_t i = 0; i < seen.rows.size(); ++i) {
      EXPECT_EQ(seen.rows[i].time, 250ms * (i + 1));
      EXPECT_NEAR(seen.rows[i].main_fps, 1000.0 / frame_ms, 1e-6);
      EXPECT_NEAR(seen.rows[i].sim_fps, 1000.0 / frame_ms, 1e-6);
      EXPECT_NEAR(seen.rows[i].realtime_factor, 1, 1e-6);
    }
  }
}

TEST(Rows, GiveTheRateOverWholeTurnsWhenStepsComeInBursts) {
  for (const std::string mode : {"single", "jobs cores=1", "pipelined"}) {
    for (const double frame_s : {0.26, 0.4, 2.0}) {
      Capture seen;
      run_for(20s,
              "objects=1 step=accumulator mode=" + mode +
                  " frame-cost=" + std::to_string(1000 * frame_s),
              &seen);
      ASSERT_GE(seen.rows.size(), 80);
      for (const Row& row : seen.rows) {
        if (mode == "pipelined" && row.time < 3s) continue;  // its first turn has only one step
        ASSERT_NEAR(row.sim_fps, 8 / frame_s, 1e-3) << mode << ' ' << to_seconds(row.time);
        ASSERT_NEAR(row.realtime_factor, 8 / frame_s / 60, 1e-3);
      }
    }
  }
}

TEST(Rows, AreRightForALoopThatPlansItsOwnBursts) {
  struct Bursts final : Loop {
    using Loop::Loop;
    void frame() override {
      const Time now = pacer.wait_for_frame();
      game.read_input();
      game.update();
      for (int step = 0; step < 8; ++step) game.step(10ms);
      game.publish(now);
      game.draw(now);
      game.present();
    }
  };
  Capture seen;
  Runner runner(contact(), settings_with("objects=1 mode=single frame-cost=400"));
  runner.use_loop<Bursts>();
  runner.meter().add_observer(seen);
  runner.advance_to(4s);
  ASSERT_EQ(seen.rows.size(), 16);
  for (const Row& row : seen.rows) EXPECT_NEAR(row.sim_fps, 20, 1e-3);
}

TEST(Rows, TheFirstReadsOneStepAFrameLikeTheRest) {
  for (const char* loop :
       {"mode=single display=144", "mode=single render-cost=9", "mode=jobs display=60 step-cost=5",
        "mode=pipelined display=144 frames-in-flight=2"}) {
    Capture seen;
    const Figures figures = run_for(1s, std::string("objects=1 step=fixed ") + loop, &seen).figures;
    EXPECT_NEAR(figures.sim_fps, figures.main_fps, 1e-3) << loop;
    EXPECT_NEAR(seen.rows.at(0).sim_fps, seen.rows.at(0).main_fps, 1e-3) << loop;
  }
}

TEST(Rows, AResumeBetweenLongFramesLeavesNoDip) {
  Capture seen;
  Runner runner(contact(), settings_with("objects=1 mode=single step=accumulator frame-cost=5000"));
  runner.meter().add_observer(seen);
  runner.meter().set_longest_wait(2500ms);
  runner.advance_to(10s);
  runner.set_paused(true);
  runner.advance_to(20s);
  runner.set_paused(false);
  runner.advance_to(40s);
  for (const Row& row : seen.rows)
    ASSERT_NEAR(row.sim_fps, row.paused ? 0 : 8 / 5.0, 1e-3) << to_seconds(row.time);
}

TEST(Rows, AddUpHoweverLongAStepTakes) {
  Capture seen;
  const Summary summary = run_for(15s, "objects=1 step-spike=4000 spike-every=8", &seen);
  Duration cpu{};
  for (const Row& row : seen.rows) cpu += row.sim_cpu;
  EXPECT_NEAR(summary.figures.sim_cpu_s, 4, 1e-6);
  EXPECT_NEAR(to_seconds(cpu), 4, 1e-6);
}

TEST(Rows, CanGoOnWhileAStepTakesVeryLong) {
  Capture seen;
  Runner runner(contact(), settings_with("objects=1 step-cost=20000"));
  runner.meter().add_observer(seen);
  runner.meter().set_longest_wait(2500ms);
  runner.advance_to(30s);
  EXPECT_GE(seen.rows.back().time, 27s);
  EXPECT_NEAR(seen.rows.back().sim_fps, 1.0 / 20, 1e-3);
}

TEST(Warmup, NoMoreTimeIsDroppedOrUsedThanPassed) {
  for (const std::string mode : {"single", "pipelined", "multi"}) {
    Runner runner(contact(), settings_with("objects=1 step=accumulator step-cost=100 mode=" + mode),
                  {.duration = 3s, .warmup = 1s});
    runner.advance_to(never);
    const Summary summary = runner.finish();
    const double wall_s = to_seconds(summary.wall);
    EXPECT_NEAR(to_seconds(summary.progress.simulated + summary.progress.dropped), wall_s, 1.0 / 60)
        << mode;
    EXPECT_NEAR(std::max(summary.figures.main_cpu_s, summary.figures.sim_cpu_s), wall_s, 1e-6)
        << mode;
  }
}

TEST(Rows, APausedWorldReadsZeroWhileFramesGoOn) {
  Capture seen;
  Runner runner(contact(), settings_with());
  runner.meter().add_observer(seen);
  runner.advance_to(1s);
  runner.set_paused(true);
  runner.advance_to(2s);
  EXPECT_EQ(seen.rows.back().sim_fps, 0);
  EXPECT_NEAR(seen.rows.back().main_fps, 60, 1e-3);
  runner.set_paused(false);
  runner.advance_to(2300ms);
  EXPECT_NEAR(seen.rows.back().sim_fps, 60, 1e-3);
  EXPECT_EQ(runner.finish().progress.dropped, 0s);
}

// 50 Hz steps of 4 ms publish at 24, 44, 64... Frames of 5 ms at 25 FPS present at 40, 80, 120...
// and read their input at 35, 75, 115...
TEST(Metrics, AgeLatencyAndCpuTimeMatchTheTimetable) {
  Capture seen;
  const Summary summary = run_for(4s, "hz=50 step-cost=4 fps=25 frame-cost=5", &seen);
  const FrameSample& third = seen.frames.at(2);
  EXPECT_EQ(third.present, 120ms);
  EXPECT_EQ(third.work, 5ms);
  EXPECT_EQ(third.snapshot_age, 120ms - 111'640us);
  EXPECT_EQ(third.input_latency, 120ms - 75ms);
  EXPECT_EQ(third.picture_lag, 120ms - 107'640us);
  EXPECT_EQ(third.animation_error, 0ms);
  EXPECT_EQ(third.skipped, 1);
  EXPECT_DOUBLE_EQ(summary.figures.main_cpu_s, 100 * 0.005);
  EXPECT_DOUBLE_EQ(summary.figures.sim_cpu_s, 200 * 0.004);
  EXPECT_DOUBLE_EQ(summary.figures.timings[Timing::step].p50_ms, 4);
}

// In every six frames, five advance 20 ms in 16.67 ms and one stands still.
TEST(Metrics, AnimationErrorShowsTheJudderOfMismatchedRates) {
  const Figures figures = run_for(10s, "hz=50").figures;
  EXPECT_NEAR(figures.timings[Timing::animation_error].mean_ms, (5 * 10.0 / 3 + 50.0 / 3) / 6,
              1e-3);
  EXPECT_EQ(figures.repeated_frames, 100);
}

}  // namespace
}  // namespace looplab::test
