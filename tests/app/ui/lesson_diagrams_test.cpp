#include <gmock/gmock.h>

#include <map>

#include "app/ui/lessons/lesson_panel.hpp"
#include "app/ui/lessons/loop_trace.hpp"
#include "engine/sync/triple_buffer.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

struct TracedRun final : Display {
  explicit TracedRun(const std::string& settings)
      : runner(contact(), settings_with("clock=virtual objects=4 " + settings)) {
    runner.meter().add_observer(trace);
    for (int i = 0; i < 20; ++i) runner.frame(*this);
  }
  void draw(const Picture& picture) override {
    trace.note_drawn(*picture.snapshot);
    blend = picture.blend;
  }

  LoopTrace trace;
  float blend = 0;
  Runner runner;
};

TEST(LoopTrace, WhatIsLeftInTheAccumulatorIsTheAlphaThatTheLoopDrawsWith) {
  TracedRun run("mode=single step=accumulator hz=50 smoothing=interpolate");
  for (int i = 0; i < 12; ++i) {
    run.runner.frame(run);
    const TracedFrame frame = run.trace.newest().frames().back();
    EXPECT_NEAR(frame.left_ms / 20, run.blend, 1e-4);
    EXPECT_NEAR(frame.added_ms, 1000.0 / 60, 1e-3);
    EXPECT_NEAR(frame.before_ms + frame.added_ms - 20 * frame.steps, frame.left_ms, 1e-3);
    EXPECT_NEAR(frame.dropped_ms, 0, 1e-3);
  }
}

TEST(LoopTrace, TheTimeDroppedInAFrameIsWhatTheMeterCounts) {
  TracedRun run("mode=single step=accumulator step-cost=25 max-steps=3");
  const Duration before = run.runner.meter().progress().dropped;
  run.runner.frame(run);
  const TracedFrame frame = run.trace.newest().frames().back();
  EXPECT_EQ(frame.steps, 3);
  EXPECT_GT(frame.dropped_ms, 10);
  EXPECT_NEAR(frame.dropped_ms, to_ms(run.runner.meter().progress().dropped - before), 1e-3);
}

TEST(LoopTrace, TheBuffersChangeHandsAsARealTripleBuffersDo) {
  for (const char* settings : {"hz=25", "hz=60", "hz=150"}) {
    const TracedRun run(settings);
    TripleBuffer<std::int64_t> real(run.trace.newest().frames().front().last_snapshot);
    std::map<char, const std::int64_t*> slots{{'A', &real.back()}, {'C', &real.read()}};
    const auto expect_same = [&](char letter, const std::int64_t& slot) {
      EXPECT_EQ(slots.try_emplace(letter, &slot).first->second, &slot) << settings;
    };
    std::size_t frames = 0;
    for (std::size_t i = 0; const auto places = BufferPlaces::after(run.trace.newest(), i); ++i) {
      const auto& [writing, between, reading] = places->buffers;
      if (places->move == BufferPlaces::Move::take || places->move == BufferPlaces::Move::keep) {
        expect_same(reading.letter, real.read());
        EXPECT_EQ(real.read(), run.trace.newest().frames()[frames++].snapshot);
      } else {
        real.back() = between.snapshot.value();
        real.publish();
        expect_same(writing.letter, real.back());
      }
    }
    EXPECT_EQ(frames, 6);
  }
}

TEST(LoopTrace, WithNoFlagAFrameGetsAnOlderBufferBack) {
  const TracedRun run("handoff=swap hz=20");
  std::size_t frames = 0;
  int taken_back = 0;
  for (std::size_t i = 0; const auto places = BufferPlaces::after(run.trace.newest(), i); ++i) {
    if (places->move < BufferPlaces::Move::take) continue;
    taken_back += places->move == BufferPlaces::Move::take_back ? 1 : 0;
    EXPECT_EQ(places->buffers[BufferPlaces::main].snapshot,
              run.trace.newest().frames()[frames++].snapshot);
  }
  EXPECT_EQ(frames, 6);
  EXPECT_EQ(taken_back, 4);
}

TEST(LessonReadouts, TheSizeOfAChangeIsSaidInWords) {
  const auto words = [](const char* key, double before, double after) {
    return std::string(size_of_change(metric_named(key), before, after).english());
  };
  EXPECT_EQ(words("realtime_factor", 1, 2.5), "2.5 times as fast");
  EXPECT_EQ(words("main_fps", 60, 15), "25% as fast");
  EXPECT_EQ(words("step_mean_ms", 2, 50), "25 times as long");
  EXPECT_EQ(words("main_fps", 60, 59), "about the same");
  EXPECT_EQ(words("step_mean_ms", 0, 5), "");
  EXPECT_EQ(words("main_fps", 60, std::nan("")), "");
}

}  // namespace
}  // namespace looplab::test
