#include "engine/os/thread.hpp"

#include <emscripten/threading.h>

#include <array>
#include <atomic>
#include <limits>
#include <thread>

namespace looplab::os {
namespace {

using Steady = std::chrono::steady_clock;

thread_local Steady::duration time_waited{};

/// Two condition variables may share a count, which costs only a spurious wake-up.
std::atomic<std::uint32_t>& notices_of(const std::condition_variable& signal) {
  static std::array<std::atomic<std::uint32_t>, 251> counts{};
  return counts[reinterpret_cast<std::uintptr_t>(&signal) % counts.size()];
}

}  // namespace

void sleep_until(Steady::time_point deadline) {
  const Steady::time_point begin = Steady::now();
  while (Steady::now() < deadline) std::this_thread::sleep_until(deadline);
  time_waited += Steady::now() - begin;
}

// The library's timed waits go by the calendar's clock, which in a browser has whole milliseconds.
void wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                Steady::time_point deadline) {
  const Steady::time_point begin = Steady::now();
  if (begin >= deadline) return;
  std::atomic<std::uint32_t>& notices = notices_of(signal);
  const std::uint32_t so_far = notices;
  lock.unlock();
  emscripten_futex_wait(&notices, so_far,
                        std::chrono::duration<double, std::milli>(deadline - begin).count());
  lock.lock();
  time_waited += Steady::now() - begin;
}

void notify_all(std::condition_variable& signal) {
  signal.notify_all();
  ++notices_of(signal);
  emscripten_futex_wake(&notices_of(signal), std::numeric_limits<int>::max());
}

void use_cpu_time(std::chrono::nanoseconds work) {
  for (const Steady::time_point end = Steady::now() + work; Steady::now() < end;) {
  }
}

// A browser tells nothing of processor time. Emscripten's clock for it is the wall clock.
std::chrono::nanoseconds thread_cpu_time() { return {}; }
std::chrono::nanoseconds process_cpu_time() { return {}; }
bool cpu_time_is_coarse() { return true; }
std::chrono::nanoseconds thread_busy_time() {
  return Steady::now().time_since_epoch() - time_waited;
}

}  // namespace looplab::os
