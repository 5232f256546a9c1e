// This computer: what it is, and how much of it is free for timing.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace looplab::os {

/// The system that this build is for: "Linux", "Windows" or "WebAssembly".
std::string_view system_name();
/// Where it runs: that name, or the browser's, as in "Firefox 140 on Linux".
std::string_view describe_system();

// A browser has neither. There, all processor times are 0.
bool knows_cpu_time();
bool has_thread_priorities();

/// The cores that this process may use, after any affinity mask and container quota.
double usable_cores();

/// "AMD EPYC, 2 cores, Linux 6.1 x86_64".
std::string describe_machine();

/// The time that this process's cores have been busy, for anyone, or taken away by a hypervisor.
/// Only differences mean anything. It is counted in ticks of 10 to 16 ms; 0 if unknown.
std::chrono::duration<double> machine_busy_time();

/// Once, at the start. It asks Windows not to slow this process down in the background, and not to
/// stop it with a box of its own when a drive is empty.
void prepare_process();

/// Makes the thread yield to others. An ordinary user cannot undo this.
void lower_thread_priority();

/// No other thread that is running on this computer has the same.
std::int64_t thread_id();

}  // namespace looplab::os
