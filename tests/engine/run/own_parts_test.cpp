// A program's own loop, policy, hand-off and tick in a Runner.
#include <gmock/gmock.h>

#include "engine/loop/handoff/lock.hpp"
#include "engine/loop/threaded_loop.hpp"
#include "engine/metrics/file_format.hpp"
#include "engine/sim/arena.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

/// Plans its own steps, and publishes only the last of a frame.
class TwoStepLoop final : public Loop {
 public:
  using Loop::Loop;

  void frame() override {
    const Time now = pacer.wait_for_frame();
    game.read_input();
    game.apply_input(now);
    game.step(10ms);
    game.step(10ms);
    game.publish(now);
    game.draw(now);
    game.present();
  }
};

/// A game thread works on this frame while the main thread draws the last.
class PipelinedLoop final : public Loop {
 public:
  using Loop::Loop;

  void frame() override {
    const Time now = pacer.wait_for_frame();
    if (!game.read_input()) return;
    game.acquire();
    WorldThread worker(game, clock, [&](const std::stop_token& /*stop*/) {
      game.update();
      game.apply_input(now);
      for (const Step step : timestep.steps_due(now)) {
        game.step(step.dt);
        game.publish(step.ends_at);
      }
    });
    game.draw(now);
    worker.join();
    game.present();
  }
};

struct GivenPlan final : Policy {
  explicit GivenPlan(StepPlan given) : always(given) {}
  StepPlan plan(const Turn& /*turn*/) override { return always; }
  StepPlan always;
};

Summary run_to_end(Runner& runner) {
  runner.advance_to(never);
  return runner.finish();
}

TEST(OwnParts, AreMeasuredAndReportedAsCustom) {
  struct SlowHandoff final : Handoff {
    SlowHandoff(const Snapshot& first, Clock& on) : inner(first, on), clock(on) {}
    void begin_step() override {
      clock.sleep_until(clock.now() + 1ms);
      inner.begin_step();
    }
    Snapshot& begin_publish() override { return inner.begin_publish(); }
    void end_publish() override { inner.end_publish(); }
    std::span<const Snapshot> acquire() override { return inner.acquire(); }
    LockHandoff<Snapshot> inner;
    Clock& clock;
  };
  Runner runner(contact(), settings_with("hz=50 fps=50 step-cost=2"), {.steps = 150});
  runner.use_policy(std::make_unique<GivenPlan>(StepPlan{.count = 3, .length = 5ms}));
  runner.use_handoff([](const Snapshot& first, Clock& clock) {
    return std::make_unique<SlowHandoff>(first, clock);
  });
  const auto rows = file_kind("csv").make();
  const auto trace = file_kind("trace").make();
  runner.meter().add_observer(*rows);
  runner.meter().add_observer(*trace);

  const Summary summary = run_to_end(runner);
  EXPECT_EQ(summary.progress.simulated, 750ms);
  EXPECT_DOUBLE_EQ(summary.figures.timings[Timing::step].mean_ms, 2);
  EXPECT_DOUBLE_EQ(summary.figures.timings[Timing::step_wait].mean_ms, 1);
  EXPECT_THAT(summary_json(summary), testing::AllOf(testing::HasSubstr(R"("mode":"multi")"),
                                                    testing::HasSubstr(R"("step":"custom")"),
                                                    testing::HasSubstr(R"("handoff":"custom")")));
  EXPECT_THAT(rows->text, testing::HasSubstr("\n0.50,multi,custom,"));
  EXPECT_THAT(trace->text, testing::HasSubstr(R"("name":"wait","tid":2)"));
}

TEST(OwnParts, OurLoopBroughtFromOutsideGivesTheSameFigures) {
  const std::string load = "frame-cost=25 step-cost=4 handoff=lock";
  Runner runner(contact(), settings_with(load), {.duration = 2s});
  runner.use_loop<ThreadedLoop>();
  const auto frames = file_kind("frames-csv").make();
  runner.meter().add_observer(*frames);
  Summary own = run_to_end(runner);
  EXPECT_THAT(summary_text(own), testing::HasSubstr("custom mode"));
  EXPECT_THAT(frames->text, testing::HasSubstr(",custom,"));
  own.settings = runner.settings();
  EXPECT_EQ(summary_json(own), summary_json(run_for(2s, load)));
}

TEST(OwnParts, ALoopThatPlansItsOwnStepsStillPausesAndStopsAtTheLimit) {
  Runner runner(contact(), settings_with("mode=single step=fixed fps=50 step-cost=3"),
                {.steps = 101});
  runner.use_loop<TwoStepLoop>();
  runner.advance_to(500ms);
  runner.set_paused(true);
  runner.advance_to(1s);
  EXPECT_EQ(runner.picture().snapshot->step, 50);
  EXPECT_TRUE(runner.picture().snapshot->stamp.paused);
  runner.set_paused(false);

  const Summary summary = run_to_end(runner);
  EXPECT_EQ(summary.progress.steps, 101);
  EXPECT_EQ(summary.progress.dropped, 0ms);
  EXPECT_EQ(runner.picture().snapshot->step, 101);
  EXPECT_EQ(summary.figures.timings[Timing::step].count, 101);
  EXPECT_DOUBLE_EQ(summary.figures.timings[Timing::step].mean_ms, 3);
}

TEST(OwnParts, APipelinedLoopReachesTheSameStateWithItsLogicOnTheOtherThread) {
  Runner ours(contact(), settings_with(), {.steps = 30});
  const std::uint64_t expected = run_to_end(ours).state_hash;
  for (const std::string clock : {"virtual", "real"}) {
    Runner runner(contact(), settings_with("frame-cost=1 fps=0 clock=" + clock), {.steps = 30});
    runner.use_loop<PipelinedLoop>();
    Capture capture;
    runner.meter().add_observer(capture);
    EXPECT_EQ(run_to_end(runner).state_hash, expected) << clock;
    const auto logic = std::ranges::find(capture.spans, Stage::logic, &Span::stage);
    ASSERT_NE(logic, capture.spans.end());
    EXPECT_EQ(logic->lane, Lane::simulator);
  }
}

TEST(OwnParts, ATickRunsInEveryStepAcrossResetsAndThreads) {
  struct Push {
    void tick(Arena& arena, Seconds dt) const {
      for (const Body& body : arena.world.bodies()) {
        const Vec2 gained{m_s2 * static_cast<float>(dt.count()), 0};
        if (body.dynamic()) arena.world.set_velocity(body.id, body.velocity + gained, body.spin);
      }
    }
    float m_s2 = 2;
  };
  Runner runner(
      scene_with(R"("gravity": [0, 0], "bodies": [{"shapes": [{"box": [1, 1]}]}])"),
      {.step = StepPolicy::accumulator, .hz = 50, .fps = 50, .clock = ClockKind::modelled});
  runner.add_tick(Push{}, {"Push", {TickGroup::pre_physics}});
  runner.advance_to(500ms);
  ASSERT_TRUE(runner.post(Reset{}));
  runner.advance_to(1s);
  Settings single = runner.settings();
  single.mode = Mode::single;
  runner.configure(single);
  runner.advance_to(1500ms);
  EXPECT_NEAR(runner.picture().snapshot->bodies.at(0).velocity.x, 2, 1e-4);
}

TEST(OwnParts, MistakesAreNamed) {
  struct NoPresent final : Loop {
    using Loop::Loop;
    void frame() override { pacer.wait_for_frame(); }
  };
  Runner silent(contact(), settings_with("mode=single"));
  silent.use_loop<NoPresent>();
  EXPECT_THAT(message_of(ErrorCode::bad_value, [&] { silent.advance_to(1s); }),
              testing::HasSubstr("Game::present"));
  EXPECT_THAT(message_of(ErrorCode::bad_value, [&] { silent.use_loop<NoPresent>(); }),
              testing::HasSubstr("before the first frame"));

  EXPECT_THAT(message_of(ErrorCode::bad_value,
                         [&] {
                           silent.finish();
                           silent.frame();
                         }),
              testing::HasSubstr("no loop"));

  Runner unthreaded(contact(), settings_with("mode=multi"));
  unthreaded.use_loop<TwoStepLoop>();
  EXPECT_THAT(message_of(ErrorCode::bad_value, [&] { unthreaded.advance_to(1s); }),
              testing::HasSubstr("mode must be single"));

  for (const std::string mode : {"single", "multi"}) {
    Runner runner(contact(), settings_with("mode=" + mode));
    runner.use_policy(std::make_unique<GivenPlan>(StepPlan{.count = 1}));
    EXPECT_THAT(message_of(ErrorCode::bad_value, [&] { runner.advance_to(1s); }),
                testing::HasSubstr("must be longer than 0"));
  }
  EXPECT_THAT(message_of(ErrorCode::bad_value, [] { file_kind("cvs"); }),
              testing::HasSubstr("frames-csv"));
}

TEST(OwnParts, APipelinedLoopPaysForAllItsLoadAndTakesAllItsSteps) {
  Runner runner(
      contact(),
      settings_with("step=accumulator hz=100 fps=25 frame-cost=20 step-cost=2 handoff=queue"),
      {.duration = 2s});
  runner.use_loop<PipelinedLoop>();
  const Summary summary = run_to_end(runner);
  EXPECT_NEAR(summary.realtime_factor(), 1, 0.02);
  EXPECT_NEAR(summary.figures.sim_cpu_s, 2 * (25 * 0.020 + 100 * 0.002), 0.03);
  EXPECT_EQ(summary.figures.skipped_snapshots, 0);
}

TEST(OwnParts, SleepIsNoPartOfAFramesWorkOrAStepsTimeInAnyOrder) {
  struct Shuffled final : Loop {
    using Loop::Loop;
    void frame() override {
      game.update();
      game.step(20ms);
      const Time now = pacer.wait_for_frame();
      game.publish(now);
      game.read_input();
      game.draw(now);
      game.present();
    }
  };
  Runner runner(contact(), settings_with("mode=single fps=50 frame-cost=5 step-cost=3"),
                {.duration = 1s});
  runner.use_loop<Shuffled>();
  const Figures figures = run_to_end(runner).figures;
  EXPECT_DOUBLE_EQ(figures.timings[Timing::frame_work].mean_ms, 8);
  EXPECT_DOUBLE_EQ(figures.timings[Timing::step].mean_ms, 3);
}

TEST(OwnLoop, ThatSaysWhereItStepsNeedsNoModeToMatch) {
  const Summary ours = run_for(1s, "mode=multi step-cost=5");
  Runner runner(contact(), settings_with("mode=single step-cost=5"), {.duration = 1s});
  runner.use_loop<ThreadedLoop>(Stepping::simulator);
  runner.configure(settings_with("mode=jobs step-cost=5"));
  const Summary own = run_to_end(runner);
  EXPECT_EQ(own.state_hash, ours.state_hash);
  EXPECT_EQ(own.figures.timings[Timing::input_latency].mean_ms,
            ours.figures.timings[Timing::input_latency].mean_ms);
  EXPECT_THAT(summary_text(own), testing::HasSubstr("custom mode"));
}

}  // namespace
}  // namespace looplab::test
