#include "engine/os/thread.hpp"

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "engine/os/windows/win32.hpp"

namespace looplab::os {
namespace {

using Steady = std::chrono::steady_clock;

/// Other timers, and so the standard library's waits, end only on a tick of about 16 ms.
Handle timer_for(Steady::time_point deadline) {
  constexpr DWORD high_resolution = 0x2;  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, new to MinGW 11
  Handle timer(::CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS));
  using Units = std::chrono::duration<LONGLONG, std::ratio<1, 10'000'000>>;
  LARGE_INTEGER due{};  // negative for a time from now
  due.QuadPart = -std::max(std::chrono::ceil<Units>(deadline - Steady::now()), Units(1)).count();
  if (!timer || ::SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE) == 0) {
    throw std::system_error(last_error(),
                            "no precise timer; Looplab needs Windows 10 version 1903 or later");
  }
  return timer;
}

thread_local Steady::duration time_asleep{};

void wait_for_any(std::initializer_list<HANDLE> objects) {
  const Steady::time_point begin = Steady::now();
  ::WaitForMultipleObjects(static_cast<DWORD>(objects.size()), objects.begin(), FALSE, INFINITE);
  time_asleep += Steady::now() - begin;
}

/// A condition variable cannot wait for a timer, so each waiting thread has an event instead, which
/// is found here by the variable's address.
class Waiters {
 public:
  void add(const std::condition_variable& signal, HANDLE event) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back({&signal, event});
  }
  void remove(HANDLE event) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(waiting_, [&](const Waiter& waiter) { return waiter.event == event; });
  }
  void wake(const std::condition_variable& signal) {
    const std::scoped_lock lock(mutex_);
    for (const Waiter& waiter : waiting_) {
      if (waiter.signal == &signal) ::SetEvent(waiter.event);
    }
  }

 private:
  struct Waiter {
    const std::condition_variable* signal;
    HANDLE event;
  };

  std::mutex mutex_;
  std::vector<Waiter> waiting_;
};

Waiters& waiters() {
  static Waiters all;
  return all;
}

template <class GetTimes>
std::chrono::nanoseconds cpu_time_of(HANDLE owner, GetTimes get_times) {
  FILETIME created{};
  FILETIME ended{};
  FILETIME kernel{};
  FILETIME user{};
  get_times(owner, &created, &ended, &kernel, &user);
  return duration_of(kernel) + duration_of(user);
}

}  // namespace

// The timer does not run on the steady clock, and can end a little before that reaches the
// deadline.
void sleep_until(Steady::time_point deadline) {
  while (Steady::now() < deadline) wait_for_any({timer_for(deadline).get()});
}

void wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                Steady::time_point deadline) {
  const Handle timer = timer_for(deadline);
  const Handle notified(::CreateEventW(nullptr, FALSE, FALSE, nullptr));
  if (!notified) throw std::system_error(last_error(), "cannot wait");
  waiters().add(signal, notified.get());  // before unlocking, so that no notification is missed
  lock.unlock();
  wait_for_any({notified.get(), timer.get()});
  waiters().remove(notified.get());
  lock.lock();
}

void notify_all(std::condition_variable& signal) { waiters().wake(signal); }

// The processor time is too coarse to ask. But a thread that does nothing else than read the clock
// can tell when it was off its core, by the gap between two readings.
void use_cpu_time(std::chrono::nanoseconds work) {
  constexpr std::chrono::nanoseconds longest_on_core = std::chrono::microseconds(100);
  for (Steady::time_point last = Steady::now(); work.count() > 0;) {
    const Steady::time_point now = Steady::now();
    work -= std::min<std::chrono::nanoseconds>(now - last, longest_on_core);
    last = now;
  }
}

std::chrono::nanoseconds thread_cpu_time() {
  return cpu_time_of(::GetCurrentThread(), ::GetThreadTimes);
}

std::chrono::nanoseconds process_cpu_time() {
  return cpu_time_of(::GetCurrentProcess(), ::GetProcessTimes);
}

// QueryThreadCycleTime is finer, but its documentation warns against turning cycles into time.
bool cpu_time_is_coarse() { return true; }

std::chrono::nanoseconds thread_busy_time() {
  return Steady::now().time_since_epoch() - time_asleep;
}

}  // namespace looplab::os
