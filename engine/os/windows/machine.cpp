#include "engine/os/machine.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "engine/os/windows/win32.hpp"

namespace looplab::os {
namespace {

struct Cores {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;

  Cores() { ::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &all); }
};

/// In UTF-8, which the manifest makes the code page.
std::string from_registry(const char* key, const char* name) {
  std::array<char, 256> text{};
  DWORD size = text.size();
  if (::RegGetValueA(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &size) !=
      ERROR_SUCCESS)
    return "unknown";
  const std::string value = text.data();
  return value.substr(0, value.find_last_not_of(' ') + 1);
}

/// Figures from Wine must not pass for those of Windows.
bool is_wine() {
  return ::GetProcAddress(::GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
}

}  // namespace

std::string_view system_name() { return "Windows"; }

std::string_view describe_system() { return system_name(); }

double usable_cores() {
  // The mask is 0 for a process whose threads are in several groups of 64 cores.
  const int allowed = std::popcount(Cores().allowed);
  return allowed > 0 ? allowed : static_cast<int>(::GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

std::string describe_machine() {
  const double cores = usable_cores();
  return fmt::format(
      "{}, {:g} core{}, Windows build {}{}",
      from_registry(R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString"),
      cores, cores == 1 ? "" : "s",
      from_registry(R"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", "CurrentBuildNumber"),
      is_wine() ? " under Wine" : "");
}

bool knows_cpu_time() { return true; }
bool has_thread_priorities() { return true; }

std::chrono::duration<double> machine_busy_time() {
  // Windows gives only the sum over all cores. The kernel's time includes the idle time.
  FILETIME idle{};
  FILETIME kernel{};
  FILETIME user{};
  if (const Cores cores; cores.allowed != cores.all || ::GetSystemTimes(&idle, &kernel, &user) == 0)
    return {};
  return duration_of(kernel) + duration_of(user) - duration_of(idle);
}

void prepare_process() {
  ::SetErrorMode(::GetErrorMode() | SEM_FAILCRITICALERRORS);
  PROCESS_POWER_THROTTLING_STATE never{.Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
                                       .ControlMask = PROCESS_POWER_THROTTLING_EXECUTION_SPEED,
                                       .StateMask = 0};
  ::SetProcessInformation(::GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
}

void lower_thread_priority() {
  ::SetThreadPriority(::GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
  // Otherwise being handed a job would lift it above the caller for a while.
  ::SetThreadPriorityBoost(::GetCurrentThread(), TRUE);
}

std::int64_t thread_id() { return ::GetCurrentThreadId(); }

}  // namespace looplab::os
