// The way to the screen. Each expected figure is worked out by hand, for the steady state.
#include <gmock/gmock.h>

#include "engine/core/json.hpp"
#include "engine/metrics/formats.hpp"
#include "engine/run/modelled_loop.hpp"
#include "engine/settings/setting.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

/// One fixed step a frame, after a warm-up.
Figures steady_figures(const std::string& changes) {
  Runner runner(contact(), settings_with("objects=2 mode=single step=fixed " + changes),
                {.duration = 5s, .warmup = 2s});
  runner.advance_to(never);
  return runner.finish().figures;
}

double latency_ms_of(const Figures& figures) {
  return figures.timings[Timing::input_latency].mean_ms;
}

void expect_steady(const std::string& changes, double fps, double latency_ms) {
  const Figures figures = steady_figures(changes);
  EXPECT_NEAR(figures.main_fps, fps, 0.01) << changes;
  EXPECT_NEAR(latency_ms_of(figures), latency_ms, 0.01) << changes;
}

TEST(FramesInFlight, ASecondRaisesTheRateAndAThirdOnlyTheLatency) {
  const std::string loop = "frame-cost=15 gpu-cost=9 display=60 frames-in-flight=";
  expect_steady(loop + "0", 30, 33.33);
  expect_steady(loop + "1", 30, 33.33);
  expect_steady(loop + "2", 60, 33.33);
  expect_steady(loop + "3", 60, 50);
  expect_steady(loop + "4", 60, 66.67);
}

TEST(Compositor, ShowsEachFrameOneRefreshLaterAndHoldsNoneBack) {
  for (const char* loop : {"", "frames-in-flight=3", "pacing=late",
                           "swapchain=mailbox frames-in-flight=2", "swapchain=vrr"}) {
    const std::string changes = std::string("frame-cost=3 gpu-cost=4 display=100 ") + loop;
    const Figures plain = steady_figures(changes);
    const Figures composed = steady_figures(changes + " compositor=on");
    EXPECT_NEAR(latency_ms_of(composed), latency_ms_of(plain) + 10, 1e-6) << loop;
    EXPECT_EQ(composed.main_fps, plain.main_fps) << loop;
    EXPECT_EQ(composed.missed_deadlines, 0) << loop;
  }
  EXPECT_NEAR(run_for(1s, "display=100 compositor=on").figures.shown_low_1_fps, 100, 1e-3);
}

TEST(FramesInFlight, OneSpikeLocksAnAccumulatorAtHalfRateWithOneButNotWithTwo) {
  for (const auto& [frames, fps] : {std::pair{1, 30.0}, {2, 60.0}}) {
    Settings settings =
        settings_with("mode=single step=accumulator display=60 frame-cost=10 step-cost=5");
    settings.frames_in_flight = frames;
    Runner runner(contact(), settings, {.duration = 5s, .warmup = 3s});
    runner.advance_to(1s);
    EXPECT_NEAR(runner.meter().sum_up({}, {}).figures.main_fps, 60, 1);
    settings.frame_cost_ms += 2;
    runner.configure(settings);
    runner.frame();
    settings.frame_cost_ms -= 2;
    runner.configure(settings);
    runner.advance_to(never);
    EXPECT_NEAR(runner.finish().figures.main_fps, fps, 0.01) << frames;
  }
}

TEST(FramesInFlight, AQueueBeforeASlowGpuShowsInTheLatencysParts) {
  const Figures figures =
      steady_figures("frame-cost=3 render-cost=1 gpu-cost=10 fps=0 frames-in-flight=3");
  EXPECT_NEAR(figures.main_fps, 100, 0.01);
  EXPECT_NEAR(latency_ms_of(figures), 30, 1e-6);
  const std::array expected{0.0, 4.0, 16.0, 10.0, 0.0};
  for (std::size_t i = 0; i < expected.size(); ++i)
    EXPECT_NEAR(figures.timings[latency_part_timings[i]].mean_ms, expected[i], 1e-6) << i;
}

TEST(Swapchains, VariableRefreshWaitsForASlowFrameButLimitsAFastOne) {
  expect_steady("frame-cost=10 display=144", 72, 13.89);
  expect_steady("frame-cost=10 display=144 swapchain=vrr", 100, 10);
  expect_steady("frame-cost=2 display=144 swapchain=vrr", 144, 6.94);
}

TEST(Swapchains, MailboxDiscardsAllButOneFrameARefresh) {
  const Figures figures =
      steady_figures("frame-cost=4 display=50 swapchain=mailbox frames-in-flight=3");
  EXPECT_NEAR(figures.main_fps, 250, 0.01);
  EXPECT_NEAR(figures.shown_fps, 50, 0.3);
  EXPECT_NEAR(static_cast<double>(figures.discarded_frames), 1000, 2);
  EXPECT_NEAR(figures.timings[Timing::input_latency].max_ms, 20, 0.01);
  EXPECT_EQ(figures.torn_frames, 0);
  expect_steady("frame-cost=4 display=50 swapchain=mailbox", 50, 20);
}

TEST(Swapchains, ImmediateTearsEveryFrameAndNeverWaits) {
  const Figures figures = steady_figures("frame-cost=7 display=60 swapchain=immediate");
  EXPECT_NEAR(latency_ms_of(figures), 7, 1e-6);
  EXPECT_EQ(figures.torn_frames, figures.timings[Timing::frame].count);
  EXPECT_EQ(figures.discarded_frames, 0);
}

TEST(Swapchains, DisplaysGoUpToAThousandHertz) {
  expect_steady("display=360", 360, 2.78);
  expect_steady("display=1000", 1000, 1);
  expect_steady("display=1000 frame-cost=0.2 pacing=late", 1000, 0.7);
  EXPECT_THAT(message_of(ErrorCode::bad_value, [] { settings_with("display=1001"); }),
              testing::HasSubstr("30 to 1000 Hz"));
}

TEST(LatePacing, StartsAFrameItsWorkAndAMarginBeforeItIsShown) {
  expect_steady("frame-cost=2 gpu-cost=5 display=60", 60, 16.67);
  expect_steady("frame-cost=2 gpu-cost=5 display=60 pacing=late", 60, 8);
  expect_steady("frame-cost=15 gpu-cost=9 display=60 frames-in-flight=3 pacing=late", 60, 25);
  expect_steady("frame-cost=4 gpu-cost=10 fps=0 frames-in-flight=3 pacing=late", 100, 15);
}

TEST(LatePacing, EachSpikeMissesOneDeadline) {
  const std::string loop = "frame-cost=2 gpu-cost=5 display=60 spike-every=0.9 frame-spike=";
  EXPECT_EQ(steady_figures(loop + "3 pacing=late").missed_deadlines, 5);
  EXPECT_EQ(steady_figures(loop + "0.9 pacing=late").missed_deadlines, 0);
  EXPECT_EQ(steady_figures(loop + "3").missed_deadlines, 0);
  EXPECT_NEAR(steady_figures(loop + "3").main_fps, 60, 0.01);
}

TEST(LatePacing, CountsTheGameThreadsMissesButNotFramesThatItNeverHeldBack) {
  EXPECT_EQ(steady_figures(
                "mode=pipelined frame-cost=12 display=60 spike-every=0.9 frame-spike=8 pacing=late")
                .missed_deadlines,
            5);
  for (const char* swapchain : {"immediate", "vrr"}) {
    const std::string loop = "frame-cost=20 cost-spread=0.2 display=144 pacing=late swapchain=";
    EXPECT_EQ(steady_figures(loop + swapchain).missed_deadlines, 0) << swapchain;
  }
}

TEST(Swapchains, ASteadyRunHasNoJudderAtItsStartAndShowsNoMoreThanTheDisplayCan) {
  for (const std::string loop :
       {"display=30 swapchain=immediate", "display=144 swapchain=vrr", "display=30 swapchain=vrr"})
    EXPECT_LT(run_for(1s, "mode=single frame-cost=10 " + loop)
                  .figures.timings[Timing::animation_error]
                  .max_ms,
              1e-3)
        << loop;
  EXPECT_NEAR(run_for(1s, "display=60 frames-in-flight=4").figures.shown_fps, 60, 1e-4);
}

TEST(PipelinedMode, OverlapsTheGameWithSubmissionAndGainsNoLatency) {
  const std::string costs = "frame-cost=11 render-cost=4 gpu-cost=9 fps=0 ";
  expect_steady(costs + "frames-in-flight=3", 66.67, 24);
  expect_steady(costs + "mode=pipelined", 90.91, 24);
  expect_steady(costs + "mode=pipelined frames-in-flight=3", 90.91, 24);
  expect_steady(costs + "mode=pipelined frames-in-flight=2", 76.92, 26);
  expect_steady(costs + "mode=pipelined frames-in-flight=1", 76.92, 26);
}

TEST(JobsMode, SpeedsUpOnlyTheParallelShare) {
  const std::string loop = "mode=jobs fps=0 frame-cost=20 ";
  expect_steady(loop, 125, 8);
  expect_steady(loop + "cores=4 parallel-share=0.8", 125, 8);
  expect_steady(loop + "cores=1", 50, 20);
  expect_steady(loop + "cores=10 parallel-share=1", 500, 2);
  expect_steady(loop + "frame-cost=0 overload=1000000", 1000 / 14.0, 14);
}

TEST(EmulatedDisplay, TakesAFrameCapAndOtherwiseSetsTheRateItself) {
  const Summary capped =
      run_for(20s,
              "objects=1 mode=single step=fixed display=144 swapchain=vrr frame-cost=2 "
              "gpu-cost=3 frames-in-flight=3 fps=141");
  EXPECT_NEAR(capped.figures.main_fps, 141, 1e-3);
  EXPECT_NEAR(capped.figures.timings[Timing::input_latency].mean_ms, 5, 1e-3);
  for (const auto& [changes, rate, cap] : {std::tuple{"display=144", 144, 0},
                                           {"display=144 fps=48", 48, 48},
                                           {"display=60 fps=30", 30, 30},
                                           {"fps=auto", 60, 60}}) {
    const Summary summary = run_for(5s, std::string("objects=1 ") + changes);
    EXPECT_NEAR(summary.figures.main_fps, rate, 0.1) << changes;
    EXPECT_EQ(in_effect(summary.settings, {}).fps, cap) << changes;
  }
}

TEST(EmulatedDisplay, AGameThreadThatAlwaysSetsTheRateMissesNoDeadline) {
  EXPECT_EQ(run_for(5s,
                    "objects=1 mode=pipelined display=144 swapchain=vrr frame-cost=5 step-cost=2 "
                    "gpu-cost=6 pacing=late")
                .figures.missed_deadlines,
            0);
}

TEST(EmulatedDisplay, IsAlwaysLabelled) {
  for (const char* changes : {"", "mode=pipelined render-cost=3", "swapchain=vrr"})
    EXPECT_EQ(basis_of(settings_with(std::string("clock=real ") + changes)), "measured") << changes;
  for (const char* changes : {"gpu-cost=1", "display=60", "display=60 swapchain=vrr"})
    EXPECT_EQ(basis_of(settings_with(std::string("clock=real ") + changes)), "emulated") << changes;
}

struct WatchedScreen final : Display {
  void draw(const Picture& picture) override { step = picture.snapshot->step; }
  bool shows_emulated_screen() const override { return true; }

  std::int64_t step = 0;
};

TEST(EmulatedDisplay, AWindowIsAFrameBehindForEachMoreInFlight) {
  for (int frames = 1; frames <= most_frames_in_flight; ++frames) {
    Settings settings = settings_with("mode=single step=fixed display=60 frame-cost=5 gpu-cost=4");
    settings.frames_in_flight = frames;
    Runner runner(contact(), settings);
    WatchedScreen window;
    for (int frame = 0; frame <= 30; ++frame) runner.frame(window);
    EXPECT_EQ(window.step, 31 - frames);
    EXPECT_EQ(runner.picture().snapshot->step, window.step);
    runner.finish();
    EXPECT_EQ(runner.picture().snapshot->step, 30);
  }
}

TEST(EmulatedDisplay, AComparedLoopShowsOnlyWhatItsDisplayWould) {
  const std::string loop = "mode=single step=fixed frame-cost=4 display=50 frames-in-flight=3 ";
  ModelledLoop fifo(contact(), settings_with(loop));
  ModelledLoop mailbox(contact(), settings_with(loop + "swapchain=mailbox"));
  for (Time time = 100ms; time < 200ms; time += 1ms) {
    fifo.advance_to(time);
    mailbox.advance_to(time);
    EXPECT_EQ(fifo.picture().snapshot->step, time / 20ms);
    EXPECT_EQ(mailbox.picture().snapshot->step, time / 20ms * 5) << to_ms(time);
    EXPECT_EQ(mailbox.advances().back().passed, 20ms);
  }
}

TEST(EmulatedDisplay, ATearKeepsTheOlderPictureAboveItForOneRefresh) {
  ModelledLoop loop(
      contact(),
      settings_with("mode=single step=fixed frame-cost=25 display=50 swapchain=immediate"));
  loop.advance_to(30ms);
  const Picture& torn = loop.picture();
  ASSERT_NE(torn.above, nullptr);
  EXPECT_EQ(torn.snapshot->step, 1);
  EXPECT_EQ(torn.above->snapshot->step, 0);
  EXPECT_FLOAT_EQ(torn.tear, 0.25F);
  loop.advance_to(44ms);
  EXPECT_NE(loop.picture().above, nullptr);
  loop.advance_to(45ms);
  EXPECT_EQ(loop.picture().above, nullptr);
}

TEST(EmulatedDisplay, AnySettingCanChangeInAnyFrameAndFramesAreShownInOrder) {
  Runner runner(contact(), settings_with("objects=2 frame-cost=3"));
  Capture seen;
  runner.meter().add_observer(seen);
  Random random(5);
  constexpr int frames = 1500;
  for (int frame = 0; frame <= frames; ++frame) {
    Settings settings = runner.settings();
    const char* name = std::array{"mode", "swapchain", "pacing",          "delta-filter",
                                  "step", "display",   "frames-in-flight"}[random.below(7)];
    const Setting& setting = setting_named(name);
    setting.set(settings, setting.usual.empty()
                              ? static_cast<double>(random.below(setting.choices.size()))
                              : setting.usual[random.below(setting.usual.size())]);
    settings.gpu_cost_ms = 5 * static_cast<double>(frame / 50 % 3);
    runner.configure(settings);
    runner.set_paused(frame % 100 > 95);
    if (frame % 170 == 169) runner.suspend();
    runner.frame();
  }
  EXPECT_EQ(runner.finish().frames(), frames);
  Time last{};
  for (const FrameSample& frame : seen.frames) {
    if (frame.discarded) continue;
    ASSERT_GE(frame.shown(), std::exchange(last, frame.shown())) << frame.frame;
    if (!frame.input_latency) continue;
    const LatencyParts& parts = frame.latency_parts;
    ASSERT_GE(std::min({parts.processor, parts.queue, parts.gpu, parts.display,
                        *frame.input_latency - parts.sum()}),
              0ns)
        << frame.frame;
  }
}

TEST(EmulatedDisplay, TheTraceAndTheFramesFileHaveItsStages) {
  const std::string costs = "frame-cost=15 render-cost=2 gpu-cost=9 display=60 ";
  const auto trace = make_trace();
  run_for(1s, costs + "mode=jobs cores=4 frames-in-flight=3 gpu-cost=12", trace.get());
  for (const char* name : {"job worker 2", "GPU (emulated)", "display (emulated)", "submit", "gpu",
                           "shown", "waits for the GPU", "waits for the display"})
    EXPECT_THAT(trace->text, testing::HasSubstr(std::string(R"("name":")") + name + '"'));
  EXPECT_NO_THROW(Json::parse({"trace", trace->text + trace->tail()}));

  const auto table = make_frames_csv();
  run_for(1s, costs + "mode=single step=fixed", table.get());
  EXPECT_THAT(
      table->text,
      testing::HasSubstr(",submit_ms,gpu_wait_ms,gpu_ms,display_wait_ms,latency_step_wait_ms,"
                         "latency_processor_ms,latency_queue_ms,latency_gpu_ms,latency_display_ms,"
                         "engine,shown_s,discarded,torn,missed_deadline,step_phase_ms"));
  EXPECT_THAT(table->text, testing::HasSubstr(",2.0000,0.0000,9.0000,7.3333,0.0000,17.0000,0.0000,"
                                              "9.0000,7.3333,box2d,0.100000,0,0,0,"));
}

}  // namespace
}  // namespace looplab::test
