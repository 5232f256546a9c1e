#include <gmock/gmock.h>

#include "engine/load/load.hpp"
#include "engine/run/channels.hpp"
#include "engine/time/virtual_clock.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

const std::vector<std::string> fixed_step_loops{
    "mode=multi", "mode=multi step=accumulator step-cost=25",
    "mode=single step=fixed frame-cost=40", "mode=single step=accumulator frame-cost=70"};

TEST(Loop, WithSlowFramesEachPolicySimulatesWhatTheDesignSays) {
  const std::vector<std::tuple<std::string, int, double>> cases{
      {"mode=single step=delta", 250, 10},       {"mode=single step=fixed", 250, 250 / 60.0},
      {"mode=single step=accumulator", 600, 10}, {"mode=multi", 600, 10},
      {"mode=multi step=delta", 600, 10},        {"mode=multi step=accumulator", 600, 10}};
  for (const auto& [loop, steps, simulated_s] : cases) {
    SCOPED_TRACE(loop);
    const Summary summary = run_for(10s, loop + " frame-cost=40");
    EXPECT_EQ(summary.frames(), 250);
    EXPECT_EQ(summary.progress.steps, steps);
    EXPECT_NEAR(to_seconds(summary.progress.simulated), simulated_s, 1e-6);
    EXPECT_NEAR(to_seconds(summary.progress.dropped), 10 - simulated_s, 1e-6);
  }
}

TEST(Loop, OnlyASecondThreadKeepsOneRateWhileTheOtherIsSlow) {
  EXPECT_NEAR(run_for(10s, "frame-cost=40").figures.sim_fps, 60, 1e-6);
  const Summary slow_steps = run_for(10s, "step-cost=40");
  EXPECT_NEAR(slow_steps.figures.main_fps, 60, 1e-6);
  EXPECT_NEAR(slow_steps.realtime_factor(), 25.0 / 60, 0.005);

  for (const std::string loop : {"mode=single step=delta", "mode=single step=fixed"}) {
    EXPECT_NEAR(run_for(10s, loop + " frame-cost=40").figures.sim_fps, 25, 0.1);
    EXPECT_NEAR(run_for(10s, loop + " step-cost=40").figures.main_fps, 25, 0.1);
  }
}

TEST(Loop, OneFixedStepAFrameTiesTheWorldsSpeedToTheDisplay) {
  const Summary summary = run_for(5s, "mode=single step=fixed fps=120");
  EXPECT_NEAR(summary.realtime_factor(), 2, 1e-6);
  EXPECT_EQ(summary.progress.dropped, 0s);
}

TEST(Loop, AModelledMultiplyCosts35Nanoseconds) {
  EXPECT_NEAR(run_for(5s, "overload=3000000").figures.main_fps, 1 / 0.105, 1e-6);
}

TEST(Loop, RatesAndCapsChangeWhileRunning) {
  Capture seen;
  Runner runner(contact(), settings_with("hz=1 fps=30"));
  runner.meter().add_observer(seen);
  runner.advance_to(1100ms);
  runner.configure(settings_with("hz=144 fps=0"));
  runner.advance_to(2s);
  EXPECT_NEAR(seen.rows.back().sim_fps, 144, 1e-3);
  EXPECT_NEAR(seen.rows.back().main_fps, 10'000, 1e-3);
}

TEST(Loop, AfterAStallCatchUpIsBoundedAndTheRestIsReportedAsDropped) {
  for (const std::string mode : {"mode=single", "mode=multi"}) {
    for (const std::string policy : {" step=delta", " step=fixed", " step=accumulator"}) {
      SCOPED_TRACE(mode + policy);
      Runner runner(contact(), settings_with(mode + policy));
      runner.advance_to(1s);
      dynamic_cast<VirtualClock&>(runner.clock()).stall(30s);
      runner.advance_to(32s);
      const Progress progress = runner.finish().progress;
      EXPECT_LE(progress.steps, 120 + 8);
      EXPECT_GE(progress.dropped, 29'700ms);
      EXPECT_NEAR(to_seconds(progress.simulated + progress.dropped), 32, 0.02);
    }
  }
}

TEST(Loop, APauseCutsALongCatchUpShortAndTheBacklogCountsAsDropped) {
  Runner runner(contact(), settings_with("step=accumulator step-cost=100 max-steps=60"));
  runner.advance_to(5s);
  runner.set_paused(true);
  runner.advance_to(9s);
  const Progress progress = runner.finish().progress;
  EXPECT_LE(progress.steps, 51);
  EXPECT_NEAR(to_seconds(progress.simulated + progress.dropped), 5, 0.05);
}

TEST(Loop, TimeStillOwedAtTheEndCountsAsDropped) {
  for (const std::string mode : {"mode=single", "mode=multi"}) {
    const Summary summary = run_for(10s, mode + " step=accumulator step-cost=40 max-steps=1000");
    EXPECT_NEAR(to_seconds(summary.progress.simulated + summary.progress.dropped),
                to_seconds(summary.wall), 0.04);
  }
}

TEST(Loop, BeatsMissedDuringTheLastFixedStepCountAsDropped) {
  const Summary summary = run_for(1s, "step-cost=400");
  EXPECT_NEAR(to_seconds(summary.progress.simulated + summary.progress.dropped),
              to_seconds(summary.wall), 0.02);
}

TEST(Loop, AClampShorterThanAStepDropsNothingOnAnIdleSimulator) {
  EXPECT_EQ(run_for(5s, "step=accumulator hz=10 clamp=50").progress.dropped, 0s);
}

TEST(Loop, ResumingAndRaisingTheRateAtOneInstantGoesOn) {
  Runner runner(contact(), settings_with("step=delta hz=1"));
  runner.set_paused(true);
  runner.advance_to(1500ms);
  runner.set_paused(false);
  runner.configure(settings_with("step=delta hz=100"));
  runner.advance_to(2s);
  EXPECT_EQ(runner.finish().progress.steps, 50);
}

TEST(Loop, AStepThatIsCutShortIsNotTimed) {
  EXPECT_NEAR(run_for(7s, "step-cost=5000").figures.sim_fps, 0.2, 0.001);
}

TEST(Loop, NoTimePassesWhileItIsSuspended) {
  Runner runner(contact(), settings_with());
  runner.advance_to(1s);
  runner.suspend();
  dynamic_cast<VirtualClock&>(runner.clock()).stall(30s);
  runner.advance_to(2s);
  const Summary summary = runner.finish();
  EXPECT_EQ(summary.progress.steps, 120);
  EXPECT_NEAR(summary.figures.timings[Timing::frame].max_ms, 1000.0 / 60, 1e-3);
}

std::uint64_t hash_after_200_steps(const std::string& changes, bool switch_modes = false) {
  Runner runner(contact(), settings_with("objects=200 " + changes), {.steps = 200});
  for (int frame = 0; !runner.done(); ++frame) {
    Settings settings = runner.settings();
    if (switch_modes) settings.mode = static_cast<Mode>(frame / 3 % 5 % 4);
    runner.configure(settings);
    runner.frame();
  }
  const Summary summary = runner.finish();
  EXPECT_EQ(summary.progress.steps, 200);
  return summary.state_hash;
}

TEST(Loop, EveryFixedStepLoopReachesTheSameState) {
  const std::uint64_t expected = hash_after_200_steps("");
  for (const std::string& loop : fixed_step_loops) {
    EXPECT_EQ(hash_after_200_steps(loop), expected) << loop;
  }
  EXPECT_EQ(hash_after_200_steps("step=fixed frame-cost=9", true), expected);
  EXPECT_EQ(hash_after_200_steps("step=accumulator frame-cost=50", true), expected);
  EXPECT_EQ(hash_after_200_steps("step=fixed clock=real fps=500", true), expected);
  EXPECT_NE(hash_after_200_steps("seed=2"), expected);
  EXPECT_NE(hash_after_200_steps("mode=single frame-cost=40"), expected);
}

TEST(Loop, AllFourLoopsHaveTheSameHashAtEveryStepOnBothClocks) {
  const auto hashes_in = [](const std::string& changes) {
    Runner runner(contact(), settings_with("objects=100 hz=500 fps=400 frame-cost=0.5 " + changes),
                  {.steps = 60});
    std::vector<std::uint64_t> hashes;
    runner.record([&](const Recorded& event) {
      if (const auto* step = std::get_if<RecordedStep>(&event)) hashes.push_back(step->hash);
    });
    runner.advance_to(never);
    runner.finish();
    return hashes;
  };
  const std::vector<std::uint64_t> expected = hashes_in("");
  ASSERT_EQ(expected.size(), 60);
  for (const std::string mode : {"multi", "single", "pipelined", "jobs"}) {
    for (const char* rest : {" step=fixed", " step=fixed clock=real",
                             " step=accumulator clock=real cores=3 display=360 gpu-cost=1",
                             " step=accumulator timer-noise=1 delta-filter=godot display=240 "
                             "swapchain=mailbox frames-in-flight=3"})
      EXPECT_EQ(hashes_in("mode=" + mode + rest), expected) << mode << rest;
  }
}

TEST(Loop, AModelledRunIsTheSameEveryTime) {
  const auto run = [] {
    return summary_json(run_for(3s, "step=delta step-cost=23 frame-cost=31"));
  };
  EXPECT_EQ(run(), run());
}

TEST(Loop, WhilePausedCommandsStillShowAndSingleStepsAreExact) {
  for (const std::string mode : {"mode=single", "mode=multi", "mode=pipelined", "mode=jobs"}) {
    Runner runner(contact(), settings_with(mode));
    runner.advance_to(1s);
    runner.set_paused(true);
    runner.configure(settings_with(mode + " objects=50"));
    runner.advance_to(2s);
    EXPECT_EQ(runner.picture().snapshot->bodies.size(), 50);
    EXPECT_EQ(runner.picture().snapshot->step, 60);

    EXPECT_TRUE(runner.step_once() && runner.step_once());
    runner.advance_to(3s);
    EXPECT_EQ(runner.picture().snapshot->step, 62);
  }
}

TEST(Loop, AFullMailboxRefusesCommandsButLosesNoSetting) {
  Runner runner(contact(), settings_with("objects=1"));
  for (std::size_t i = 0; i < Channels::most_messages; ++i) ASSERT_TRUE(runner.post(Release{}));
  EXPECT_FALSE(runner.post(Reset{}));
  runner.configure(settings_with("objects=7"));
  runner.advance_to(100ms);
  EXPECT_EQ(runner.picture().snapshot->census.bodies, 7);
}

TEST(Overload, TheChainNeverReachesInfinitiesOrDenormals) {
  MatrixChain chain;
  const MatrixChain::Matrix start = chain.result();
  chain.multiply(3'000'000);
  EXPECT_NE(chain.result(), start);
  float squares = 0;
  for (const float value : chain.result()) {
    EXPECT_TRUE(std::isnormal(value));
    squares += value * value;
  }
  EXPECT_NEAR(squares, 4, 1);  // as for any 4x4 rotation
}

}  // namespace
}  // namespace looplab::test
