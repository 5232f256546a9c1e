// The calling thread: its sleep and its processor time. The core needs nothing else of the system.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace looplab::os {

/// Never returns early.
void sleep_until(std::chrono::steady_clock::time_point deadline);

/// Like the condition variable's own functions, but as punctual as `sleep_until`. Only this
/// `notify_all` is sure to end such a wait.
void wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                std::chrono::steady_clock::time_point deadline);
void notify_all(std::condition_variable& signal);

/// Uses that much processor time, which takes longer on a core that is shared.
void use_cpu_time(std::chrono::nanoseconds work);

// Only differences of these two mean anything.
std::chrono::nanoseconds thread_cpu_time();
/// Of all this process's threads.
std::chrono::nanoseconds process_cpu_time();
/// Whether they move in ticks of many milliseconds, and so can time a run but not a frame.
bool cpu_time_is_coarse();
/// `thread_cpu_time` or, if that is coarse, the time that has passed outside the waits above.
std::chrono::nanoseconds thread_busy_time();

}  // namespace looplab::os
