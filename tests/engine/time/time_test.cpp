#include <gmock/gmock.h>

#include "engine/time/pacer.hpp"
#include "engine/time/real_clock.hpp"
#include "engine/time/virtual_clock.hpp"

namespace looplab {
namespace {

using namespace std::chrono_literals;

TEST(Pacer, RoundingNeverAddsUp) {
  Pacer pacer(5s, 60);
  constexpr std::int64_t beats_a_day = std::int64_t{60} * 86'400;
  EXPECT_EQ(pacer.due(5s + 24h - 1ns), beats_a_day - 1);
  EXPECT_EQ(pacer.due(5s + 24h), beats_a_day);
  pacer.take(beats_a_day);
  EXPECT_EQ(pacer.last_beat(), 5s + 24h);
}

TEST(Pacer, EachBeatIsDueExactlyAtItsTime) {
  Pacer pacer(-3ms, 59.94);
  for (int i = 0; i < 10'000; ++i) {
    ASSERT_EQ(pacer.due(pacer.next_beat() - 1ns), 0);
    ASSERT_EQ(pacer.due(pacer.next_beat()), 1);
    pacer.take(1);
  }
}

TEST(VirtualClock, TwoActorsAreBusyOverTheSameSpan) {
  VirtualClock clock;
  std::vector<Time> order;
  std::jthread other = clock.start_thread([&](const std::stop_token&) {
    for (int i = 0; i < 2; ++i) {
      clock.spend(30ms);
      order.push_back(clock.now());
    }
  });
  clock.spend(40ms);
  order.push_back(clock.now());
  clock.join(other);

  EXPECT_THAT(order, testing::ElementsAre(30ms, 40ms, 60ms));
  EXPECT_EQ(clock.now(), 60ms);
  EXPECT_EQ(clock.thread_cpu_time(), 40ms);
}

TEST(VirtualClock, AWaitEndsAtItsDeadlineOrWhenItIsNotified) {
  VirtualClock clock;
  std::mutex mutex;
  Condition condition(clock);
  bool ready = false;
  std::jthread other = clock.start_thread([&](const std::stop_token&) {
    clock.sleep_until(25ms);
    const std::scoped_lock lock(mutex);
    ready = true;
    condition.notify_all();
  });
  std::unique_lock lock(mutex);
  EXPECT_FALSE(condition.wait_until(lock, 10ms, [&] { return ready; }));
  EXPECT_EQ(clock.now(), 10ms);
  EXPECT_TRUE(condition.wait_until(lock, never, [&] { return ready; }));
  EXPECT_EQ(clock.now(), 25ms);
  lock.unlock();
  clock.join(other);
}

}  // namespace
}  // namespace looplab
