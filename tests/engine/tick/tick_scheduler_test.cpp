#include "engine/tick/tick_scheduler.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <deque>

#include "engine/tick/task_queue_ticks.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using enum TickGroup;
using testing::HasSubstr;

struct Alone {
  void tick(Seconds dt) const { action(dt); }
  std::function<void(Seconds)> action;
};

struct WithWorld {
  void tick(std::string& world, Seconds /*dt*/) const { world += letter; }
  char letter;
};

struct Scheduling : testing::Test {
  Tick& add(TickSpec spec, std::function<void(Seconds)> action) {
    return handles.emplace_back(ticks.add(actions.emplace_back(Alone{std::move(action)}), spec));
  }
  std::string step(double seconds = 0.01) {
    std::string world;
    ticks.run(world, Seconds(seconds), [&] { world += '|'; }, executor);
    return world;
  }

  Probe probe;
  InlineExecutor executor;
  TickScheduler<std::string> ticks{probe};
  std::deque<Alone> actions;
  std::deque<Tick> handles;
};

TEST_F(Scheduling, GroupsRunInOrderAroundPhysicsAndTicksInTheOrderAdded) {
  std::vector<WithWorld> letters{{'e'}, {'d'}, {'a'}, {'c'}, {'b'}, {'x'}};
  const std::array groups{last_demotable, end_physics, pre_physics, start_physics, pre_physics};
  for (std::size_t i = 0; i < groups.size(); ++i)
    handles.push_back(ticks.add(letters[i], {"", {groups[i]}}));
  Tick never_ticks = ticks.add(letters[5], {.can_ever_tick = false});
  never_ticks.set_enabled(true);
  EXPECT_EQ(step(), "abc|de");

  handles[0].set_group(pre_physics);
  handles[2] = {};
  EXPECT_EQ(step(), "ebc|d");
}

TEST_F(Scheduling, AnIntervalGetsTheTimeSinceItsLastRunAndDoesNotDrift) {
  int runs = 0;
  Seconds total{};
  add({"", {pre_physics, 100ms}}, [&](Seconds dt) {
    EXPECT_THAT(std::round(to_ms(dt)), testing::AnyOf(90, 120));
    ++runs;
    total += dt;
  });
  for (int i = 0; i < 10'000; ++i) step(0.03);
  EXPECT_EQ(runs, 3000);
  EXPECT_NEAR(total.count(), 300, 1e-6);
}

TEST_F(Scheduling, AWholeNumberOfStepsMeetsAnIntervalExactly) {
  for (const int hz : {30, 60, 144}) {
    int runs = 0;
    Tick& tick = add({"", {pre_physics, 1s}}, [&](Seconds) { ++runs; });
    for (int i = 1; i <= 100 * hz; ++i) {
      step(1.0 / hz);
      ASSERT_EQ(runs, i / hz);
    }
    tick = {};
  }
}

TEST_F(Scheduling, NewlySpawnedRepeatsUntilNothingNewAppearsAndEndlessSpawningIsAnError) {
  int left = 5;
  std::function<void(Seconds)> spawn = [&](Seconds) {
    if (left-- != 0) add({"rabbit"}, spawn);
  };
  add({"first"}, spawn);
  step();
  EXPECT_EQ(ticks.phases()[newly_spawned].runs, 5);

  left = -1;
  EXPECT_THAT(message_of(ErrorCode::endless_spawning, [&] { step(); }),
              testing::AllOf(HasSubstr("100 passes"), HasSubstr("rabbit")));
  handles.clear();
  EXPECT_EQ(step(), "|");
}

TEST_F(Scheduling, ATickThatTakesTheWorldCannotRunDuringPhysics) {
  static_assert(TicksAlone<Alone> && !TicksAlone<WithWorld>);
  WithWorld letter{'a'};
  EXPECT_THROW(static_cast<void>(ticks.add(letter, {"a", {during_physics}})), Error);
  Tick tick = ticks.add(letter, {"a"});
  EXPECT_THAT(message_of(ErrorCode::bad_value, [&] { tick.set_group(during_physics); }),
              HasSubstr("uses the world"));
  EXPECT_FALSE(ticks.set_state_of_all("a", {during_physics}));
  EXPECT_EQ(step(), "a|");
}

// Each side waits for the other, so this ends only if they really run at once.
TEST_F(Scheduling, DuringPhysicsOverlapsTheStepOnAWorkerAndPassesOnItsFailure) {
  std::atomic<int> arrived = 0;
  const auto meet = [&] {
    for (++arrived; arrived < 2;) std::this_thread::yield();
  };
  add({"", {during_physics}}, [&](Seconds) {
    meet();
    throw Error(ErrorCode::bad_value, "from the worker");
  });
  WorkerExecutor worker;
  std::string world;
  EXPECT_EQ(message_of(ErrorCode::bad_value, [&] { ticks.run(world, 10ms, meet, worker); }),
            "from the worker");
}

TEST(TaskQueueTicks, RunsEachTickThatIsDue) {
  TaskQueueTicks queue;
  std::array<double, 3> seconds{};
  const auto add_up = [](void* sum, void*, Seconds dt) {
    *static_cast<double*>(sum) += dt.count();
  };
  queue.add({add_up, seconds.data()}, {});
  queue.add({add_up, &seconds[1]}, {.state = {.enabled = false}});
  queue.add({add_up, &seconds[2]}, {.state = {.interval = 1s}});
  std::int64_t runs = 0;
  for (int i = 0; i < 10; ++i) runs += queue.run(250ms);
  EXPECT_EQ(runs, 12);
  EXPECT_THAT(seconds, testing::ElementsAre(2.5, 0, 2));
}

}  // namespace
}  // namespace looplab::test
