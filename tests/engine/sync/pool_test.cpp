#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <latch>
#include <thread>

#include <atomic>
#include "engine/sync/pool.hpp"

namespace looplab::test {
namespace {

int niceness() { return ::getpriority(PRIO_PROCESS, static_cast<id_t>(::gettid())); }

TEST(Pool, TheCallerAndEveryOtherThreadWorkAndOnlyTheOthersAreLowered) {
  constexpr int size = 4;
  const int own = niceness();
  for (const auto make : {make_pool, make_thread_pool}) {
    const auto pool = make(size, lower_thread_priority);
    std::latch together(size);  // no thread can take a second index
    std::array<int, size> found{};
    pool->for_each(size, [&](std::size_t, int worker) {
      found.at(worker) = niceness();
      together.arrive_and_wait();
    });
    const int lowered = std::min(own + 10, 19);
    EXPECT_THAT(found, testing::ElementsAre(own, lowered, lowered, lowered));
  }
}

TEST(Pool, EachCallEndsInABarrier) {
  for (const auto make : {make_pool, make_thread_pool}) {
    const auto pool = make(3, [] {});
    std::vector<int> now(50);
    std::vector<int> next(now.size());
    for (int round = 0; round < 200; ++round) {
      pool->for_each(now.size(),
                     [&](std::size_t i, int) { next[i] = now[(i + 7) % now.size()] + 1; });
      now.swap(next);
    }
    EXPECT_THAT(now, testing::Each(200));
  }
}

TEST(ArenaPool, OutlivesTheThreadThatMadeIt) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    std::unique_ptr<Pool> pool;
    std::jthread([&] { pool = make_pool(3, [] {}); }).join();
    std::atomic<std::size_t> sum = 0;
    std::jthread([&] {
      pool->for_each(100, [&](std::size_t index, int) { sum += index; });
    }).join();
    EXPECT_EQ(sum, 4950);
  }
}

}  // namespace

}  // namespace looplab::test
