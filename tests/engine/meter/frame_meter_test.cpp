// A game that is not the sandbox, measured by marks and by the wrapper.
#include <gmock/gmock.h>

#include <set>

#include "engine/capture/analysis.hpp"
#include "engine/capture/load.hpp"
#include "engine/core/random.hpp"
#include "engine/loop/frame_rate_limiter.hpp"
#include "engine/loop/policy/accumulator.hpp"
#include "engine/loop/smooth_state.hpp"
#include "engine/meter/frame_meter.hpp"
#include "engine/meter/timed_game.hpp"
#include "engine/time/real_clock.hpp"
#include "engine/time/virtual_clock.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

struct MarkedGame : testing::Test {
  /// Each frame reads input, works for 3 ms, takes a step of 1 ms that simulates `dt`, and draws.
  void play_simply(int frames, Seconds dt = 10ms) {
    for (int i = 0; i < frames; ++i) {
      meter.input();
      clock.spend(3ms);
      meter.step_began();
      clock.spend(1ms);
      meter.step_ended(game_time += dt);
      meter.drawn(game_time);
      clock.spend(6ms);
      meter.frame();
    }
  }

  TempDir dir;
  VirtualClock clock;
  FrameMeter meter{dir / "frames.csv", clock};
  Seconds game_time = 1000s;  // a meter may join a game that is under way
};

double mean_of(const FrameReport& report, Timing timing) {
  return report.timings[timing].value().mean_ms;
}

TEST_F(MarkedGame, OneCallAFrameGivesTheRatesAndNothingElse) {
  clock.spend(5s);  // loading
  meter.frame();
  for (int i = 0; i < 1000; ++i) {
    clock.spend(i == 500 ? 200ms : i % 100 == 50 && i > 100 ? 20ms : 10ms);
    meter.frame();
  }
  const FrameReport report = meter.report();
  EXPECT_EQ(report.frames, 1000);
  EXPECT_NEAR(report.fps.value(), 1000 / 10.28, 1e-9);
  EXPECT_NEAR(report.low_1_fps.value(), 10 / 0.38, 1e-9);
  EXPECT_NEAR(report.low_01_fps.value(), 5, 1e-9);
  EXPECT_NEAR(report.stutter_share.value(), 0.2 / 10.28, 1e-9);
  EXPECT_EQ(report.timings[Timing::frame].value().p50_ms, 10);
  EXPECT_EQ(std::ranges::count_if(report.timings, [](const auto& one) { return one.has_value(); }),
            1);
  EXPECT_FALSE(report.judder_ms || report.steps_per_s || report.realtime_factor);
  EXPECT_THAT(report.text(), testing::AllOf(testing::HasSubstr("(modelled)"),
                                            testing::Not(testing::HasSubstr("Step"))));

  meter.finish();
  const Csv csv(contents_of(dir / "frames.csv"));
  EXPECT_EQ(csv.size(), 1000);
  const std::set<std::string> known{"frame", "time_s", "frame_ms", "basis"};
  for (const std::string& column : csv.header()) {
    if (known.contains(column)) continue;
    EXPECT_THAT(csv.texts(column), testing::Each("")) << column;
  }
}

TEST_F(MarkedGame, WithNoFrameThereIsNoFigure) {
  meter.frame();
  EXPECT_EQ(meter.report().frames, 0);
  EXPECT_FALSE(meter.report().fps);
}

TEST_F(MarkedGame, InputStepsAndTheTimeDrawnGiveTheRest) {
  play_simply(101, 5ms);
  const FrameReport report = meter.report();
  EXPECT_NEAR(report.steps_per_s.value(), 100, 1e-9);
  EXPECT_NEAR(report.realtime_factor.value(), 0.5, 1e-9);
  EXPECT_NEAR(mean_of(report, Timing::step), 1, 1e-9);
  EXPECT_NEAR(mean_of(report, Timing::input_latency), 10, 1e-9);
  EXPECT_NEAR(mean_of(report, Timing::press_latency), 15, 1e-9);
  EXPECT_NEAR(mean_of(report, Timing::picture_lag), 7, 1e-5);
  EXPECT_NEAR(mean_of(report, Timing::animation_error), 5, 1e-5);
  EXPECT_NEAR(report.judder_ms.value(), 0, 1e-5);
  EXPECT_FALSE(report.timings[Timing::frame_work]);
}

TEST_F(MarkedGame, APictureThatIsAStepOldAnswersInputAFrameLater) {
  for (int i = 0; i < 100; ++i) {
    meter.input();
    meter.drawn(Seconds(static_cast<float>(game_time.count())));
    meter.step_began();
    meter.step_ended(game_time += 10ms);
    clock.spend(10ms);
    meter.frame();
  }
  EXPECT_NEAR(mean_of(meter.report(), Timing::input_latency), 20, 1e-9);
}

TEST_F(MarkedGame, StepsOnAnotherThreadGiveLatencyOnlyWithTheTimeDrawn) {
  std::jthread simulator = clock.start_thread([&](const std::stop_token& stop) {
    for (Time due = 5ms; !stop.stop_requested(); due += 20ms) {
      clock.sleep_until(due);
      meter.step_began();
      clock.spend(2ms);
      meter.step_ended(game_time += 20ms);
    }
  });
  const auto play = [&](bool says_what_it_drew) {
    for (int i = 0; i < 200; ++i) {
      meter.input();
      clock.spend(9ms);
      if (says_what_it_drew) meter.drawn(game_time);
      clock.spend(1ms);
      meter.frame();
    }
  };
  play(false);
  EXPECT_FALSE(meter.report().timings[Timing::input_latency]);
  EXPECT_NEAR(meter.report().realtime_factor.value(), 1, 0.01);
  play(true);
  simulator.request_stop();
  clock.join(simulator);

  // A step begins in every other frame. So a reading is answered by its own frame, or by the next.
  const FrameReport report = meter.report();
  EXPECT_NEAR(mean_of(report, Timing::input_latency), 15, 0.1);
  EXPECT_NEAR(report.judder_ms.value(), 10, 0.3);
}

TEST_F(MarkedGame, AFrameThatIsLeftOutSpoilsNoFigure) {
  play_simply(50);
  for (const Seconds next_level : {Seconds(0), Seconds(5000)}) {
    meter.input();
    meter.step_began();
    clock.spend(3s);  // loading
    meter.step_ended(game_time += 10ms);
    meter.leave_out();
    meter.frame();
    meter.drawn(game_time);
    clock.spend(10ms);
    meter.frame();

    meter.leave_out();
    game_time = next_level;
    meter.frame();
    play_simply(50);
  }
  const FrameReport report = meter.report();
  EXPECT_EQ(report.frames, 49 + 2 * 51);
  EXPECT_NEAR(report.low_01_fps.value(), 100, 1e-9);
  EXPECT_NEAR(report.judder_ms.value(), 0, 1e-5);
  EXPECT_NEAR(report.realtime_factor.value(), 1, 0.015);
  EXPECT_NEAR(report.timings[Timing::press_latency].value().max_ms, 20, 1e-9);
  EXPECT_NEAR(report.timings[Timing::picture_lag].value().max_ms, 7, 1e-5);
  EXPECT_EQ(report.timings[Timing::step].value().max_ms, 1);
}

TEST_F(MarkedGame, AGameTimeThatNeverMovesGivesNoLagOrFactor) {
  for (int i = 0; i < 20; ++i, clock.spend(10ms)) {
    meter.step_began();
    meter.step_ended(10ms);  // its dt, by mistake
    meter.drawn(i * 10ms);
    meter.frame();
  }
  EXPECT_FALSE(meter.report().realtime_factor || meter.report().timings[Timing::picture_lag]);
}

TEST(FrameMeter, LosesNoMarkOnTheVirtualClock) {
  VirtualClock clock;
  FrameMeter meter({}, clock);
  for (std::size_t i = 0; i <= 2 * FrameMeter::most_marks; ++i, clock.stall(1ms)) meter.frame();
  EXPECT_EQ(meter.report().frames, 2 * FrameMeter::most_marks);
}

TEST(FrameMeter, MarksThatComeTooFastAreCountedAndMakeNoLongFrame) {
  struct SetByHand final : RealClock {
    Time now() const override { return time; }
    void stall(Duration length) { time += length; }
    Time time{};
  } clock;
  FrameMeter meter({}, clock);
  std::int64_t marked = 0;
  for (; meter.report().lost_marks == 0; meter.frame()) {
    for (std::size_t i = 0; i < 4 * FrameMeter::most_marks; ++i, ++marked) {
      clock.stall(1ms);
      meter.frame();
    }
    clock.stall(1ms);
  }
  meter.frame();
  const FrameReport report = meter.report();
  EXPECT_LT(report.frames, marked);
  EXPECT_EQ(report.timings[Timing::frame].value().max_ms, 1);
  EXPECT_THAT(report.text(), testing::HasSubstr("marks came too fast"));
}

TEST(FrameMeter, TakesMarksAndGivesReportsOnAnyThread) {
  const TempDir dir;
  {
    FrameMeter meter(dir / "frames.csv");
    const std::jthread simulator([&] {
      for (int i = 1; i <= 3000; ++i) {
        meter.step_began();
        meter.step_ended(i * 1ms);
      }
    });
    const std::jthread keys([&] {
      for (int i = 0; i < 3000; ++i) meter.input();
      EXPECT_EQ(meter.report().lost_marks, 0);
    });
    for (int i = 0; i <= 3000; ++i) meter.frame();
  }
  const Csv csv(contents_of(dir / "frames.csv"));
  EXPECT_EQ(csv.size(), 3000);
  EXPECT_THAT(csv.texts("basis"), testing::Each("measured"));
}

TEST(FrameMeter, AFileThatCannotBeOpenedIsRefusedAtOnce) {
  const TempDir dir;
  EXPECT_THAT(message_of(ErrorCode::bad_path, [&] { FrameMeter meter(dir / "none/frames.csv"); }),
              testing::HasSubstr("frames.csv: No such file"));
}

/// Its world is a point that moves at 1 m/s, so where it is drawn is also the time that is drawn.
struct PointGame final : Game {
  PointGame(Clock& on, Stepping stepping, Smoothing smoothing)
      : clock(on), world(0.0, on, stepping, smoothing) {}

  void update() override { clock.spend(from_ms(logic_ms * random.between(0.5F, 1.5F))); }
  void step(Seconds dt) override {
    world.step(dt) += dt.count();
    clock.spend(step_cost);
  }
  void publish(Time ends_at) override { world.publish(ends_at); }
  void acquire() override { world.acquire(); }
  void draw(Time moment) override {
    const auto [from, to, alpha, time] = world.draw(moment);
    drawn_m = from + (to - from) * alpha;
    EXPECT_NEAR(drawn_m, time.count(), 1e-6);
  }
  std::optional<Seconds> time_drawn() const override {
    return says_what_it_drew ? std::optional(Seconds(drawn_m)) : std::nullopt;
  }
  void present() override { shown.emplace_back(clock.now(), drawn_m); }

  Clock& clock;
  SmoothState<double> world;
  Random random{1};
  double logic_ms = 0;
  Duration step_cost = 8ms;
  bool says_what_it_drew = true;
  double drawn_m = 0;
  std::vector<std::pair<Time, double>> shown;
};

struct PointRun {
  explicit PointRun(std::string_view loop, Smoothing smoothing = Smoothing::interpolate)
      : kind(*std::ranges::find(loop_kinds(), loop, &LoopKind::name)),
        game(clock, kind.stepping, smoothing) {}

  FrameReport play(double hz = 50, double fps = 144) {
    FrameMeter meter(dir / "frames.csv", clock);
    TimedGame timed(game, meter);
    AccumulatorPolicy policy;
    Timestep timestep(policy, hz);
    FrameRateLimiter pacer(clock, {.cap = fps});
    for (const auto loop = kind.make({timed, timestep, pacer, clock}, 2); clock.now() < 10s;)
      loop->frame();
    return meter.report();
  }

  TempDir dir;
  VirtualClock clock;
  const LoopKind& kind;
  PointGame game;
};

TEST(AnyGamesFigures, AreTheSandboxsUnderEveryLoopWithTheSameCosts) {
  for (const LoopKind& kind : loop_kinds()) {
    SCOPED_TRACE(kind.name);
    const FrameReport report = PointRun(kind.name).play(50, 144);
    const Figures sandbox =
        run_for(10s,
                "objects=2 step=accumulator hz=50 fps=144 step-cost=8 smoothing=interpolate mode=" +
                    std::string(kind.name))
            .figures;
    EXPECT_NEAR(report.fps.value(), sandbox.main_fps, 0.3);
    EXPECT_NEAR(report.steps_per_s.value(), 50, 0.2);
    EXPECT_NEAR(report.realtime_factor.value(), 1, 0.003);
    EXPECT_NEAR(report.judder_ms.value(), sandbox.judder_ms, 0.1);
    for (const Timing timing :
         {Timing::step, Timing::frame_work, Timing::picture_lag, Timing::input_latency})
      EXPECT_NEAR(mean_of(report, timing), sandbox.timings[timing].mean_ms, 0.5)
          << index_of(timing);
  }
}

TEST(AnyGamesFigures, HaveNoJudderOrLagUnlessItSaysWhatItDrew) {
  PointRun run("multi", Smoothing::none);
  run.game.says_what_it_drew = false;
  const FrameReport report = run.play();
  EXPECT_FALSE(report.judder_ms || report.timings[Timing::picture_lag]);
  EXPECT_NEAR(mean_of(report, Timing::input_latency),
              mean_of(PointRun("multi", Smoothing::none).play(), Timing::input_latency), 0.05);
}

TEST(SmoothState, LeavesNoJudderOnASimulatorThreadEvenIfFramesSkipSteps) {
  for (const auto& [hz, fps] : {std::pair{50.0, 144.0}, {100, 23}}) {
    PointRun run("multi", Smoothing::interpolate);
    run.game.logic_ms = 2;
    EXPECT_LT(run.play(hz, fps).judder_ms.value(), 0.1) << hz;
  }
}

TEST(SmoothState, BlendsNoPictureAcrossARestart) {
  VirtualClock clock;
  SmoothState<double> world(0, clock, Stepping::simulator);
  for (int step = 1; step <= 40; ++step) {
    clock.spend(10ms);
    if (step == 22) world.restart(1000);
    world.step(10ms) += 1;
    world.publish(clock.now());
    if (step % 4 != 0) continue;  // so that the hand-off skips steps
    const auto [from, to, alpha, time] = world.draw(clock.now());
    EXPECT_LE(std::abs(to - from), 4) << step;
  }
}

TEST(AnyGamesFigures, LeaveThePresentOutOfTheWorkAndIgnoreMarks) {
  struct WaitsForVsync final : Game {
    void step(Seconds /*dt*/) override {}
    void draw(Time /*moment*/) override { clock.spend(2ms); }
    void present() override { clock.sleep_until(clock.now() + 8ms); }
    VirtualClock clock;
  } game;
  FrameMeter meter({}, game.clock);
  TimedGame timed(game, meter);
  for (int i = 0; i < 10; ++i) {
    timed.draw({});
    timed.present();
    meter.frame();
  }
  EXPECT_NEAR(meter.report().fps.value(), 100, 1e-9);
  EXPECT_EQ(mean_of(meter.report(), Timing::frame_work), 2);

  FrameMeter on_its_own_clock;
  EXPECT_THAT(message_of(ErrorCode::bad_value, [&] { TimedGame(game, on_its_own_clock); }),
              testing::HasSubstr("FrameMeter(csv, clock)"));
}

TEST(AnyGamesFigures, JudderIsWhatTheDrawnPlacesGive) {
  PointRun run("multi", Smoothing::none);
  const FrameReport report = run.play();
  const auto& shown = run.game.shown;
  double error_s = 0;
  for (std::size_t i = 1; i < shown.size(); ++i) {
    error_s += std::abs(shown[i].second - shown[i - 1].second -
                        to_seconds(shown[i].first - shown[i - 1].first));
  }
  const double plain_ms = 1000 * error_s / static_cast<double>(shown.size() - 1);
  EXPECT_GT(plain_ms, 8);
  EXPECT_NEAR(report.judder_ms.value(), plain_ms, 0.05);
}

TEST(AFrameMetersFile, GivesTheSameFiguresAsACapture) {
  for (const LoopKind& kind : loop_kinds()) {
    SCOPED_TRACE(kind.name);
    PointRun run(kind.name);
    run.game.logic_ms = 4;
    const FrameReport report = run.play();
    const looplab::Capture capture = read_capture(run.dir / "frames.csv");
    const auto same = [&](std::string_view key, std::optional<double> ours) {
      const double read =
          std::ranges::find(known_figures(), key, &CaptureFigure::key)->get(capture);
      EXPECT_NEAR(read, ours.value(), 1e-3) << key;
    };
    same("frames", report.frames);
    same("main_fps", report.fps);
    same("low_1_fps", report.low_1_fps);
    same("low_01_fps", report.low_01_fps);
    same("stutter_share", report.stutter_share);
    same("steps_per_s", report.steps_per_s);
    same("realtime_factor", report.realtime_factor);
    same("judder_ms", report.judder_ms);
    EXPECT_EQ(capture.basis, "modelled");
    for (std::size_t i = 0; i < timings.size(); ++i) {
      if (timings[i].of_frame == nullptr) continue;
      const Spread ours = report.timings[i].value_or(Spread());
      for (const SpreadPart& part : spread_parts)
        EXPECT_NEAR(capture.figures.timings[i].*part.ms, ours.*part.ms, 0.01) << timings[i].key;
    }
  }
}

TEST_F(MarkedGame, WhatWasNotMarkedIsUnknownToACaptureToo) {
  for (int i = 0; i < 10; ++i, clock.spend(7ms)) meter.frame();
  meter.finish();
  const std::array captures{read_capture(dir / "frames.csv")};
  for (const CaptureFigure& figure : known_figures()) {
    if (figure.key == "stutter_share") continue;
    EXPECT_NE(figure.get(captures[0]), 0) << figure.key;
  }
  EXPECT_THAT(analysis_json({captures}), testing::Not(testing::HasSubstr("latency")));
}

TEST(AFrameMetersFile, AsALoadGivesBackItsOwnFrameRate) {
  const auto replayed_fps = [](const looplab::Capture& capture) {
    const auto load = load_from(capture);
    Runner runner(contact(), settings_with("objects=2").with_load(load.get()));
    for (std::size_t i = 0; i <= load->frames.size(); ++i) runner.frame();
    return runner.finish().figures.main_fps;
  };
  for (const char* loop : {"single", "multi"}) {
    PointRun run(loop);
    const double fps = run.play().fps.value();
    EXPECT_NEAR(replayed_fps(read_capture(run.dir / "frames.csv")), fps, fps / 200) << loop;
  }
  EXPECT_NEAR(replayed_fps(parse_capture("frame_ms\n4\n6\n5\n", "plain.csv")), 200, 0.01);
}

}  // namespace
}  // namespace looplab::test
