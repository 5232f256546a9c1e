// The loops with a game that is not the sandbox.
#include <gmock/gmock.h>

#include "engine/loop/frame_rate_limiter.hpp"
#include "engine/loop/handoff/make_handoff.hpp"
#include "engine/loop/jobs_loop.hpp"
#include "engine/loop/pipelined_loop.hpp"
#include "engine/loop/policy/accumulator.hpp"
#include "engine/loop/single_threaded_loop.hpp"
#include "engine/loop/threaded_loop.hpp"
#include "engine/meter/timed_game.hpp"
#include "engine/time/virtual_clock.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

/// Notes each call, and spends the time that `costs` has for it.
struct DiaryGame : Game {
  explicit DiaryGame(Clock& on) : clock(on) {}

  void note(LoopCall call) {
    const bool on_main = std::this_thread::get_id() == main_thread;
    (on_main ? main_calls : other_calls).push_back(loop_call_names[static_cast<std::size_t>(call)]);
    clock.spend(costs[call]);
  }
  bool read_input() override {
    note(LoopCall::read_input);
    return playing;
  }
  void update() override { note(LoopCall::update); }
  void acquire() override { note(LoopCall::acquire); }
  void draw(Time /*moment*/) override { note(LoopCall::draw); }
  void present() override { note(LoopCall::present); }
  void apply_input(Time /*now*/) override { note(LoopCall::apply_input); }
  void step(Seconds /*dt*/) override { note(LoopCall::step); }
  void publish(Time due) override {
    note(LoopCall::publish);
    dues.push_back(due);
  }

  Clock& clock;
  CallTimes costs;
  bool playing = true;
  std::thread::id main_thread = std::this_thread::get_id();
  std::vector<std::string_view> main_calls;
  std::vector<std::string_view> other_calls;
  std::vector<Time> dues;
};

struct AnyGame : testing::Test {
  VirtualClock clock;
  DiaryGame game{clock};
  AccumulatorPolicy policy;
  Timestep timestep{policy, 100};
  FrameRateLimiter pacer{clock, {.cap = 40}};
  LoopParts parts{game, timestep, pacer, clock};
};

TEST_F(AnyGame, OneThreadTakesTheStepsThatAreDueWithinTheFrame) {
  SingleThreadedLoop loop(parts);
  loop.frame();
  EXPECT_THAT(game.main_calls,
              testing::ElementsAre("read_input", "update", "apply_input", "step", "publish", "step",
                                   "publish", "acquire", "draw", "present"));
  loop.frame();
  EXPECT_THAT(game.dues, testing::ElementsAre(10ms, 20ms, 30ms, 40ms, 50ms));
  EXPECT_THAT(game.other_calls, testing::IsEmpty());
}

TEST_F(AnyGame, TwoThreadsKeepTheHalvesApartAndAnotherLoopCanTakeOver) {
  ThreadedLoop(parts).frame();
  EXPECT_THAT(game.main_calls,
              testing::ElementsAre("read_input", "update", "acquire", "draw", "present"));
  EXPECT_THAT(game.other_calls, testing::Each(testing::AnyOf("apply_input", "step", "publish")));
  SingleThreadedLoop(parts).frame();
  EXPECT_THAT(game.dues, testing::ElementsAre(10ms, 20ms, 30ms, 40ms, 50ms));
}

TEST_F(AnyGame, APipelinedLoopRunsLogicAndStepsOnItsOwnThreadWhileItDraws) {
  game.costs[LoopCall::update] = 10ms;
  game.costs[LoopCall::draw] = 8ms;
  PipelinedLoop(parts).frame();
  EXPECT_THAT(game.main_calls, testing::ElementsAre("read_input", "acquire", "draw", "present"));
  EXPECT_THAT(game.other_calls,
              testing::ElementsAre("update", "apply_input", "step", "publish", "step", "publish"));
  EXPECT_EQ(clock.now(), 35ms);
}

TEST_F(AnyGame, AJobsLoopRunsAllTheLogicOfAGameThatSharesNone) {
  JobsLoop(parts, 4).frame();
  EXPECT_THAT(game.main_calls,
              testing::ElementsAre("read_input", "update", "apply_input", "step", "publish", "step",
                                   "publish", "acquire", "draw", "present"));
}

TEST_F(AnyGame, AFailureOnAnotherThreadIsThrownFromTheFrame) {
  struct Failing : DiaryGame {
    using DiaryGame::DiaryGame;
    void update_serial() override {}
    void update() override { throw std::runtime_error("on the game thread"); }
    void update_share(int index, int /*shares*/) override {
      if (index == 2) throw std::runtime_error("on a worker");
    }
  } failing(clock);
  EXPECT_THROW(PipelinedLoop({failing, timestep, pacer, clock}).frame(), std::runtime_error);
  EXPECT_THROW(JobsLoop({failing, timestep, pacer, clock}, 3).frame(), std::runtime_error);
  EXPECT_THAT(failing.dues, testing::IsEmpty());
}

TEST_F(AnyGame, AFrameEndsWhenItsInputSaysSo) {
  game.playing = false;
  SingleThreadedLoop(parts).frame();
  ThreadedLoop(parts).frame();
  EXPECT_THAT(game.main_calls, testing::ElementsAre("read_input", "read_input"));
}

TEST_F(AnyGame, AnExceptionOnTheSimulatorThreadReachesTheGame) {
  struct Failing final : Game {
    void step(Seconds /*dt*/) override { throw Error(ErrorCode::not_finite, "lost"); }
    void draw(Time /*moment*/) override {}
    void thread_failed(const std::exception_ptr& thrown) override { failure = thrown; }
    std::exception_ptr failure;
  } failing;
  ThreadedLoop({failing, timestep, pacer, clock}).frame();
  ASSERT_TRUE(failing.failure);
  EXPECT_EQ(message_of(ErrorCode::not_finite, [&] { std::rethrow_exception(failing.failure); }),
            "lost");
}

TEST_F(AnyGame, StepsThatALoopDoesNotReachAreDropped) {
  for (const Step step : timestep.steps_due(55ms)) {
    if (step.ends_at == 20ms) break;
  }
  EXPECT_EQ(to_duration(timestep.dropped()), 30ms);
  EXPECT_EQ(timestep.deadline(), 60ms);
}

TEST_F(AnyGame, APausedGameTakesOnlyTheStepThatIsAskedFor) {
  timestep.pause();
  SingleThreadedLoop(parts).frame();
  timestep.request_step(1ms);
  SingleThreadedLoop(parts).frame();
  timestep.request_step(2ms);
  ThreadedLoop(parts).frame();
  EXPECT_THAT(game.dues, testing::ElementsAre(1ms, 2ms));
}

TEST_F(AnyGame, EveryHandoffCarriesAnyState) {
  for (int kind = 0; kind <= static_cast<int>(HandoffKind::lock); ++kind) {
    const auto handoff = make_handoff<std::string>(static_cast<HandoffKind>(kind), "first", clock);
    EXPECT_EQ(handoff->acquire().back(), "first") << kind;
    handoff->begin_step();
    handoff->begin_publish() = "second";
    handoff->end_publish();
    EXPECT_EQ(handoff->acquire().back(), "second") << kind;
  }
}

TEST_F(AnyGame, EachCallsTimeIsBookedUnderItsOwnName) {
  struct Samples final : SampleSink {
    using SampleSink::SampleSink;
    void on_frame(FrameSample& sample) override { frame = sample; }
    void on_step(StepTiming& sample) override { step = sample; }
    FrameSample frame;
    StepTiming step;
  } samples(clock);
  using enum LoopCall;
  constexpr std::array calls{read_input, update,  apply_input, step,
                             publish,    acquire, draw,        present};
  for (std::size_t i = 0; i < calls.size(); ++i) game.costs[calls.at(i)] = 10us * (1 << i);
  TimedGame timed(game, samples);

  pacer.rates.cap = 100;
  SingleThreadedLoop({timed, timestep, pacer, clock}).frame();
  EXPECT_EQ(samples.frame.calls.spent, game.costs.spent);
  EXPECT_EQ(samples.frame.calls.elapsed, 10ms + 2550us);
  EXPECT_EQ(samples.frame.work, 2550us - game.costs[acquire]);
  EXPECT_EQ(samples.step.took(), game.costs[step] + game.costs[publish]);
}

}  // namespace
}  // namespace looplab::test
