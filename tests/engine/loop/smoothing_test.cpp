#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/run/modelled_loop.hpp"
#include "engine/settings/presets.hpp"
#include "engine/time/virtual_clock.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

double mean_error_ms(const std::string& changes) {
  return run_for(10s, "hz=50 " + changes).figures.timings[Timing::animation_error].mean_ms;
}

TEST(Smoothing, CutsAnimationErrorTenfoldInBothModes) {
  for (const std::string loop :
       {"mode=multi step-cost=3", "mode=single step=accumulator frame-cost=5"}) {
    const double rough = mean_error_ms(loop);
    EXPECT_GT(rough, 5);
    EXPECT_LT(mean_error_ms(loop + " smoothing=interpolate"), rough / 10);
    EXPECT_LT(mean_error_ms(loop + " smoothing=extrapolate"), rough / 10);
  }
}

TEST(Smoothing, InterpolationIsAStepBehindAndExtrapolationIsOnTime) {
  for (const auto& [smoothing, lag_s] : {std::pair{"interpolate", 0.1}, {"extrapolate", 0.0}}) {
    Runner runner(contact(), settings_with(std::string("hz=10 smoothing=") + smoothing));
    runner.advance_to(1050ms);
    // The first step, of 0.1 s, fell due at 0.0382 s.
    EXPECT_NEAR(runner.picture().depicted().count(), 1.05 + 0.1 - 0.0382 - lag_s, 1e-6);
  }
}

TEST(Smoothing, OnTwoThreadsRepeatedSpikesWithinTheirBudgetLeaveNoJudder) {
  for (const std::string spikes :
       {"frame-spike=6", "step-spike=11", "frame-spike=6 step-spike=11 spikes=random"}) {
    for (const std::string rest :
         {" smoothing=interpolate", " smoothing=interpolate hz=50",
          " smoothing=interpolate handoff=queue", " smoothing=extrapolate"}) {
      Runner runner(
          contact(),
          settings_with(fmt::format(
              "objects=5 display=60 frame-cost=10 step-cost=5 spike-every=0.1 {}{}", spikes, rest)),
          {.duration = 20s, .warmup = 2s});
      runner.advance_to(never);
      EXPECT_LT(runner.finish().figures.timings[Timing::animation_error].max_ms, 0.01)
          << spikes << rest;
    }
  }
}

TEST(Smoothing, InterpolationWaitsOnlyForSpikesThatItHasSeen) {
  const auto frames_with = [](const std::string& spikes) {
    Capture seen;
    run_for(59s, "objects=1 smoothing=interpolate step-spike=15 " + spikes, &seen);
    return seen.frames;
  };
  const std::vector<FrameSample> rare = frames_with("spike-every=30");
  const auto lag_ms = [&](int second) {
    return to_ms(rare.at(static_cast<std::size_t>(second) * 60).picture_lag.value_or(1h));
  };
  constexpr double step_ms = 1000.0 / 60;
  EXPECT_NEAR(lag_ms(29), step_ms, 1e-3);
  EXPECT_NEAR(lag_ms(31), step_ms + 15, 1e-3);
  EXPECT_NEAR(lag_ms(40), step_ms + 15, 1e-3);
  EXPECT_NEAR(lag_ms(45) - lag_ms(50), 5, 1e-3);  // 0.1% of 5 s
  EXPECT_NEAR(lag_ms(58), step_ms, 1e-3);

  for (const FrameSample& frame : frames_with("spike-every=9.9")) {
    if (frame.present < 11s) continue;
    ASSERT_LT(frame.animation_error, 1us) << to_seconds(frame.present);
  }
}

TEST(Smoothing, AnOverlayLeavesTheDelayAloneAndAnotherLoadStartsItAgain) {
  Settings settings = settings_with("objects=1 smoothing=interpolate step-spike=15 spike-every=2");
  Runner runner(contact(), settings);
  Capture seen;
  runner.meter().add_observer(seen);
  const auto lag_ms_at = [&](Time time) {
    runner.configure(settings);
    runner.advance_to(time);
    return to_ms(seen.frames.back().picture_lag.value_or(1h));
  };
  const double after_spike = lag_ms_at(2500ms);
  settings.ghost = true;
  EXPECT_NEAR(lag_ms_at(3s), after_spike, 1e-3);
  settings.step_spike_ms = 0;
  EXPECT_NEAR(lag_ms_at(3500ms), after_spike - 15, 1e-3);
}

TEST(Judder, IsUnevennessAndNotAWrongSpeed) {
  const Figures too_fast = run_for(5s, "objects=1 mode=single step=fixed fps=144").figures;
  EXPECT_NEAR(too_fast.timings[Timing::animation_error].mean_ms, 1000.0 / 60 - 1000.0 / 144, 0.01);
  EXPECT_NEAR(too_fast.judder_ms, 0, 1e-3);
  // Every other frame moves by a whole step, and the rest not at all.
  EXPECT_NEAR(run_for(20s, "objects=1 hz=30").figures.judder_ms, 1000.0 / 60, 0.1);
}

TEST(Smoothing, OnTwoThreadsABodyIsDrawnWhereItWasAtTheMomentDepicted) {
  const auto scene = scene_with(R"("gravity": [0, 0], "bodies": [{"velocity": [2, 0]}])");
  for (const std::string loop : {"hz=25 step-cost=30", "hz=240 step-cost=2 frame-cost=10",
                                 "hz=144 step-spike=6 spike-every=0.05 display=60"}) {
    Runner runner(scene, settings_with("smoothing=interpolate " + loop), {.warmup = 500ms});
    for (int frame = 0; frame < 120; ++frame) {
      runner.frame();
      const Picture& picture = runner.picture();
      ASSERT_NEAR(picture.pose_of(picture.snapshot->bodies.at(0)).position.x,
                  2 * picture.depicted().count(), 1e-3)
          << loop;
    }
    EXPECT_LT(runner.finish().figures.timings[Timing::animation_error].mean_ms, 0.01) << loop;
  }
}

// Spawned, moved in by a shrinking box, or reset: in no frame is a body far from where it is.
TEST(Smoothing, NothingLeavesAStreak) {
  Runner runner(contact(), settings_with("hz=50 smoothing=interpolate"));
  for (int frame = 0; frame < 60; ++frame) {
    Settings settings = runner.settings();
    if (frame % 10 == 3) settings.objects = settings.objects == 20 ? 1200 : 20;
    runner.configure(settings);
    if (frame % 10 == 7) {
      ASSERT_TRUE(runner.post(Reset{}));
    }
    runner.frame();
    for (const BodyView& body : runner.picture().snapshot->bodies) {
      ASSERT_LT(length(runner.picture().pose_of(body).position - body.pose.position), 0.6);
    }
  }
}

TEST(Disturbances, PeriodicSpikesHitOnlyTheirOwnThread) {
  const Figures frames = run_for(9500ms, "frame-spike=200 spike-every=1").figures;
  EXPECT_EQ(frames.frame_histogram.counts.at(17), 9);  // 180 to 300 ms
  EXPECT_EQ(frames.timings[Timing::step].max_ms, 0);

  const Figures steps = run_for(9500ms, "step-spike=200 spike-every=1").figures;
  EXPECT_DOUBLE_EQ(steps.timings[Timing::step].total_ms, 9 * 200);
  EXPECT_LT(steps.timings[Timing::frame].max_ms, 17);
}

TEST(Disturbances, RandomSpikesFollowTheSeedAndKeepTheirMeanRate) {
  const auto count = [](const std::string& seed) {
    return run_for(100s, "objects=1 spikes=random spike-every=0.5 step-spike=1 " + seed)
        .figures.timings[Timing::step]
        .total_ms;
  };
  EXPECT_NEAR(count("seed=1"), 200, 45);
  EXPECT_EQ(count("seed=1"), count("seed=1"));
  EXPECT_NE(count("seed=1"), count("seed=2"));
}

TEST(Disturbances, ADisplaySetsTheFrameRateAndAMissedRefreshHalvesIt) {
  EXPECT_NEAR(run_for(5s, "display=59.94").figures.main_fps, 59.94, 1e-6);
  EXPECT_NEAR(run_for(5s, "display=240").figures.main_fps, 240, 1e-6);
  const Figures late = run_for(5s, "display=60 frame-cost=17").figures;
  EXPECT_NEAR(late.main_fps, 30, 1e-6);
  EXPECT_DOUBLE_EQ(late.timings[Timing::frame_work].mean_ms, 17);
}

TEST(Disturbances, TheSpiralOfDeathGrowsUntilTheCapIsLowered) {
  Capture seen;
  const std::string loop = "mode=single step=accumulator step-cost=20 max-steps=";
  Runner runner(contact(), settings_with(loop + "1000"));
  runner.meter().add_observer(seen);
  runner.advance_to(10s);
  EXPECT_GT(seen.frames.back().interval, 1s);
  runner.configure(settings_with(loop + "2"));
  runner.advance_to(15s);
  EXPECT_EQ(seen.frames.back().interval, 40ms);
}

TEST(Presets, EachEngineCatchesUpAsFarAsItsDocumentationSays) {
  for (const auto& [name, hz, most_s] :
       {std::tuple{"unity", 50, 1.0 / 3}, {"godot", 60, 8.0 / 60}, {"bevy", 64, 0.25}}) {
    const Preset& preset = *std::ranges::find(all_presets(), name, &Preset::name);
    Runner runner(contact(), preset.applied_to(settings_with()));
    runner.advance_to(2s);
    EXPECT_EQ(runner.meter().progress().steps, 2 * hz);
    dynamic_cast<VirtualClock&>(runner.clock()).stall(5s);
    runner.frame();
    EXPECT_NEAR(to_seconds(runner.meter().progress().simulated) - 2, most_s, 0.9 / hz) << name;
  }
}

TEST(ModelledLoop, ShowsEachFrameOnlyFromWhenItIsPresented) {
  ModelledLoop loop(contact(), settings_with("clock=real mode=single frame-cost=100"));
  loop.advance_to(299ms);
  EXPECT_EQ(loop.picture().snapshot->step, 2);
  loop.advance_to(300ms);
  EXPECT_EQ(loop.picture().snapshot->step, 3);
  EXPECT_EQ(loop.advances().back().shown, 100ms);
  EXPECT_DOUBLE_EQ(loop.last_row().main_fps, 10);
}

TEST(Smoothing, OnTwoThreadsThePictureSetsOutEvenlyFromAStartAndFromAResume) {
  for (const std::string handoff : {"latest", "queue", "lock"}) {
    Runner runner(contact(), settings_with("smoothing=interpolate hz=240 handoff=" + handoff));
    runner.advance_to(1s);
    runner.set_paused(true);
    runner.advance_to(2s);
    runner.set_paused(false);
    runner.advance_to(3s);
    const Spread error = runner.finish().figures.timings[Timing::animation_error];
    EXPECT_GT(error.count, 110) << handoff;
    EXPECT_LT(error.max_ms, 1e-3) << handoff;
  }
}

}  // namespace
}  // namespace looplab::test
