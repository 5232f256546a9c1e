#include "engine/time/real_clock.hpp"

#include "engine/os/thread.hpp"

namespace looplab {

Duration RealClock::thread_cpu_time() const { return os::thread_cpu_time(); }

// Sleeping overshoots by about 0.1 ms. Deadlines are absolute, so that never adds up, and it is
// measured as wake-up lateness instead of being hidden by spinning.
void RealClock::sleep_until(Time deadline) { os::sleep_until(zero_ + deadline); }

// Asking for the processor time is a system call, so the spinning is done on the wall clock. It is
// repeated for as long as the thread turns out to have been kept off its core.
void RealClock::spend(Duration work) {
  if (work <= Duration::zero()) return;
  const Duration enough = thread_cpu_time() + work;
  for (Duration left = work; left > Duration::zero(); left = enough - thread_cpu_time()) {
    const Time end = now() + left;
    while (now() < end) {
    }
  }
}

void RealClock::wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                           Time deadline) {
  // `never` would overflow; waking once an hour is allowed.
  signal.wait_until(lock, zero_ + std::min(deadline, now() + std::chrono::hours(1)));
}

std::jthread RealClock::start_thread(std::function<void(std::stop_token)> body) {
  return std::jthread(std::move(body));
}

}  // namespace looplab
