#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "engine/sync/pool.hpp"

namespace looplab::test {
namespace {

TEST(Pool, EachCallEndsInABarrier) {
  Pool pool(3);
  std::vector<int> now(50);
  std::vector<int> next(now.size());
  for (int round = 0; round < 200; ++round) {
    pool.for_each(now.size(), [&](std::size_t i, int) { next[i] = now[(i + 7) % now.size()] + 1; });
    now.swap(next);
  }
  EXPECT_THAT(now, testing::Each(200));
}

TEST(Pool, OutlivesTheThreadThatMadeIt) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    std::unique_ptr<Pool> pool;
    std::jthread([&] { pool = std::make_unique<Pool>(3); }).join();
    std::atomic<std::size_t> sum = 0;
    std::jthread([&] {
      pool->for_each(100, [&](std::size_t index, int) { sum += index; });
    }).join();
    EXPECT_EQ(sum, 4950);
  }
}

}  // namespace

}  // namespace looplab::test
