#include <gmock/gmock.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <latch>

#include "engine/os/machine.hpp"
#include "engine/sync/pool.hpp"
#include "engine/time/real_clock.hpp"

namespace looplab::test {
namespace {

using namespace std::chrono_literals;

int niceness() { return ::getpriority(PRIO_PROCESS, static_cast<id_t>(::gettid())); }

TEST(Pool, TheCallerAndEveryOtherThreadWorkAndOnlyTheOthersAreLowered) {
  constexpr int size = 4;
  const int own = niceness();
  Pool pool(size, os::lower_thread_priority);
  std::latch together(size);  // no thread can take a second index
  std::array<int, size> found{};
  pool.for_each(size, [&](std::size_t, int worker) {
    found.at(worker) = niceness();
    together.arrive_and_wait();
  });
  const int lowered = std::min(own + 10, 19);
  EXPECT_THAT(found, testing::ElementsAre(own, lowered, lowered, lowered));
}

TEST(RealClock, ACostIsProcessorTimeEvenOnASharedCore) {
  RealClock clock;
  const auto work = [&clock, core = ::sched_getcpu()] {
    cpu_set_t one{};
    CPU_SET(core, &one);
    ASSERT_EQ(::sched_setaffinity(0, sizeof one, &one), 0);
    const Duration before = clock.thread_cpu_time();
    clock.spend(60ms);
    EXPECT_GE(clock.thread_cpu_time() - before, 60ms);
  };
  const std::jthread first(work);
  const std::jthread second(work);
}

}  // namespace
}  // namespace looplab::test
