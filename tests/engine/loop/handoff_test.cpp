#include <gmock/gmock.h>

#include <map>

#include "engine/loop/handoff/queue.hpp"
#include "engine/time/real_clock.hpp"
#include "engine/time/virtual_clock.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

TEST(Handoff, EachKindIsTheOneOfItsName) {
  using enum HandoffKind;
  const std::map<HandoffKind, std::string> names{{latest, "latest"},     {queue, "queue"},
                                                 {swap, "swap"},         {wait, "wait"},
                                                 {try_lock, "try-lock"}, {lock, "lock"}};
  for (const auto& [kind, name] : names)
    EXPECT_EQ(settings_with("handoff=" + name).handoff, kind) << name;
}

TEST(Handoff, WithAFastSimulatorQueueDeliversEveryStateAndLatestSkipsFourInFive) {
  const Summary queue = run_for(10s, "hz=100 fps=20 handoff=queue");
  EXPECT_EQ(queue.progress.steps, 1000);
  EXPECT_EQ(queue.figures.skipped_snapshots, 0);
  EXPECT_EQ(run_for(10s, "hz=100 fps=20 handoff=latest").figures.skipped_snapshots, 800);
}

TEST(Handoff, QueueKeepsTheOrderAcrossThreadsAndBeyondItsCapacity) {
  constexpr std::int64_t total = 5000;
  RealClock clock;
  QueueHandoff<Snapshot> queue({}, clock);
  const std::jthread simulator([&] {
    for (std::int64_t sequence = 1; sequence <= total; ++sequence) {
      queue.begin_step();
      queue.begin_publish().stamp.sequence = sequence;
      queue.end_publish();
    }
  });
  for (std::int64_t last = 0; last < total;) {
    const std::span<const Snapshot> received = queue.acquire();
    if (received.back().stamp.sequence == last) continue;
    for (const Snapshot& snapshot : received)
      EXPECT_EQ(snapshot.stamp.sequence, std::exchange(last, snapshot.stamp.sequence) + 1);
  }
}

TEST(Handoff, AFullQueueHoldsUpTheSimulatorAndTheWaitIsCounted) {
  const Summary summary = run_for(10s, "hz=100 fps=1 handoff=queue");
  EXPECT_NEAR(summary.figures.sim_fps, QueueHandoff<Snapshot>::capacity, 3);
  EXPECT_NEAR(summary.figures.timings[Timing::step_wait].total_ms, 3600, 200);
}

// As `try-lock` does while a frame is copying, which takes no time on the virtual clock.
TEST(Handoff, AWaitToPublishIsNoPartOfTheStepsTime) {
  struct Contended final : Handoff {
    Contended(Snapshot first, Clock& its_clock) : clock(its_clock), state(std::move(first)) {}
    Snapshot& begin_publish() override {
      clock.sleep_until(clock.now() + 3ms);
      return state;
    }
    void end_publish() override {}
    std::span<const Snapshot> acquire() override { return {&state, 1}; }

    Clock& clock;
    Snapshot state;
  };
  Runner runner(contact(), settings_with("step-cost=5"), {.steps = 1});
  runner.use_handoff([](const Snapshot& first, Clock& clock) {
    return std::make_unique<Contended>(first, clock);
  });
  runner.advance_to(never);
  const Figures figures = runner.finish().figures;
  EXPECT_EQ(figures.timings[Timing::step].total_ms, 5);
  EXPECT_EQ(figures.timings[Timing::step_wait].total_ms, 3);
}

TEST(Handoff, WithASlowSimulatorLatestRepeatsSwapGoesBackwardAndWaitSlowsDown) {
  const Figures latest = run_for(10s, "hz=10 fps=20 handoff=latest").figures;
  EXPECT_EQ(latest.repeated_frames, 100);
  EXPECT_EQ(latest.backward_frames, 0);

  EXPECT_EQ(run_for(10s, "hz=10 fps=20 handoff=swap").figures.backward_frames, 100);

  const Figures wait = run_for(10s, "hz=10 fps=20 handoff=wait").figures;
  EXPECT_DOUBLE_EQ(wait.timings[Timing::frame].p50_ms, 100);
  EXPECT_EQ(wait.repeated_frames, 0);
  EXPECT_GT(wait.timings[Timing::frame_wait].mean_ms, 49);
  EXPECT_EQ(wait.timings[Timing::frame_work].mean_ms, 0);
}

TEST(Handoff, AStepLimitEndsTheRunWithTheFrameThatShowsTheLastStep) {
  Runner runner(contact(), settings_with("hz=10 fps=20 handoff=wait"), {.steps = 10});
  runner.advance_to(never);
  EXPECT_EQ(runner.finish().wall, 938'200us);  // 9.382 steps
}

TEST(Handoff, WaitTimesOutWhenTheSimulatorStalls) {
  EXPECT_LE(run_for(3s, "step-cost=900 handoff=wait").figures.timings[Timing::frame].max_ms, 267);
}

TEST(Handoff, WithSlowStepsLockDragsFramesDownButTryLockDoesNot) {
  const Figures lock = run_for(10s, "step-cost=40 handoff=lock").figures;
  EXPECT_NEAR(lock.main_fps, 25, 0.2);
  EXPECT_LE(lock.timings[Timing::frame].max_ms, 57);  // never starved: one step, and the cap

  const Summary try_lock = run_for(10s, "step-cost=40 handoff=try-lock");
  EXPECT_NEAR(try_lock.figures.main_fps, 60, 1e-6);
  EXPECT_GE(try_lock.frames() - try_lock.figures.repeated_frames, 20 * 10);
}

TEST(Handoff, APausedWorldHoldsStillAtFullFrameRate) {
  for (const char* handoff : {"handoff=swap", "handoff=wait"}) {
    Capture seen;
    Runner runner(contact(), settings_with(handoff));
    runner.meter().add_observer(seen);
    runner.advance_to(1s);
    runner.set_paused(true);
    runner.advance_to(2s);
    EXPECT_EQ(seen.frames.back().snapshot, seen.frames.at(seen.frames.size() - 2).snapshot);
    EXPECT_NEAR(seen.rows.back().main_fps, 60, 1e-3);
  }
}

}  // namespace
}  // namespace looplab::test
