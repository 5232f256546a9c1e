#include "engine/os/thread.hpp"

#include <ctime>
#include <thread>

namespace looplab::os {
namespace {

std::chrono::nanoseconds read_clock(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

void sleep_until(std::chrono::steady_clock::time_point deadline) {
  std::this_thread::sleep_until(deadline);
}

void wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                std::chrono::steady_clock::time_point deadline) {
  signal.wait_until(lock, deadline);
}

void notify_all(std::condition_variable& signal) { signal.notify_all(); }

// Asking for the processor time is a system call, so the spinning is done on the wall clock. It is
// repeated for as long as the thread turns out to have been kept off its core.
void use_cpu_time(std::chrono::nanoseconds work) {
  const std::chrono::nanoseconds enough = thread_cpu_time() + work;
  for (; work.count() > 0; work = enough - thread_cpu_time()) {
    const auto end = std::chrono::steady_clock::now() + work;
    while (std::chrono::steady_clock::now() < end) {
    }
  }
}

std::chrono::nanoseconds thread_cpu_time() { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
std::chrono::nanoseconds process_cpu_time() { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }
bool cpu_time_is_coarse() { return false; }
std::chrono::nanoseconds thread_busy_time() { return thread_cpu_time(); }

}  // namespace looplab::os
