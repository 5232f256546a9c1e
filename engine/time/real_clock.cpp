#include "engine/time/real_clock.hpp"

#include "engine/os/thread.hpp"

namespace looplab {

Duration RealClock::thread_cpu_time() const { return os::thread_cpu_time(); }
Duration RealClock::stage_time() const { return os::thread_busy_time(); }

// Sleeping overshoots by about 0.1 ms. Deadlines are absolute, so that never adds up, and it is
// measured as wake-up lateness instead of being hidden by spinning.
void RealClock::sleep_until(Time deadline) { os::sleep_until(zero_ + deadline); }

void RealClock::spend(Duration work) {
  if (work > Duration::zero()) os::use_cpu_time(work);
}

void RealClock::wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                           Time deadline) {
  // `never` would overflow; waking once an hour is allowed.
  os::wait_until(signal, lock, zero_ + std::min(deadline, now() + std::chrono::hours(1)));
}

void RealClock::notify_all(std::condition_variable& signal) { os::notify_all(signal); }

std::jthread RealClock::start_thread(std::function<void(std::stop_token)> body) {
  return std::jthread(std::move(body));
}

}  // namespace looplab
