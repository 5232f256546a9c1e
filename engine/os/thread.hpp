// The calling thread: its sleep, its processor time and its priority.
#pragma once

#include <chrono>
#include <cstdint>

namespace looplab::os {

/// Never returns early.
void sleep_until(std::chrono::steady_clock::time_point deadline);

// Only differences of these two mean anything.
std::chrono::nanoseconds thread_cpu_time();
/// Of all this process's threads.
std::chrono::nanoseconds process_cpu_time();

/// Makes the thread yield to others. An ordinary user cannot undo this.
void lower_thread_priority();

/// No other thread that is running on this computer has the same.
std::int64_t thread_id();

}  // namespace looplab::os
