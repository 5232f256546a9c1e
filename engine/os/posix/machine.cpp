#include "engine/os/machine.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

namespace looplab::os {
namespace {

cpu_set_t allowed_cores() {
  cpu_set_t cores{};
  if (::sched_getaffinity(0, sizeof cores, &cores) != 0) CPU_SET(0, &cores);
  return cores;
}

utsname identify_system() {
  utsname system{};
  ::uname(&system);
  return system;
}

}  // namespace

std::string_view system_name() {
  static const utsname system = identify_system();
  return system.sysname;
}

std::string_view describe_system() { return system_name(); }

double usable_cores() {
  const cpu_set_t allowed = allowed_cores();
  const auto cores = static_cast<double>(CPU_COUNT(&allowed));
  double quota = 0;
  double period = 0;
  const bool limited = std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0;
  return limited ? std::min(cores, quota / period) : cores;
}

std::string describe_machine() {
  std::string processor = "Unknown processor";
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (!line.starts_with("model name") || colon == std::string::npos) continue;
    processor = line.substr(colon + 2);
    break;
  }
  const utsname system = identify_system();
  const double cores = usable_cores();
  return fmt::format("{}, {:g} core{}, {} {} {}", processor, cores, cores == 1 ? "" : "s",
                     system.sysname, system.release, system.machine);
}

bool knows_cpu_time() { return true; }
bool has_thread_priorities() { return true; }

std::chrono::duration<double> machine_busy_time() {
  const cpu_set_t allowed = allowed_cores();
  double ticks = 0;
  std::ifstream stat("/proc/stat");
  std::string line;
  std::getline(stat, line);  // the sum over all cores
  while (std::getline(stat, line) && line.starts_with("cpu")) {
    std::istringstream fields(line.substr(3));
    int core = 0;
    std::array<double, 8> times{};
    fields >> core;
    for (double& time : times) fields >> time;
    const auto [user, nice, system, idle, io_wait, irq, soft_irq, stolen] = times;
    if (CPU_ISSET(core, &allowed)) ticks += user + nice + system + irq + soft_irq + stolen;
  }
  return std::chrono::duration<double>(ticks / static_cast<double>(::sysconf(_SC_CLK_TCK)));
}

void prepare_process() {}

// On Linux both of these apply to one thread. A batch thread never displaces another by waking up,
// so handing it a job does not cost the caller its core.
void lower_thread_priority() {
  constexpr int nicer_by = 10;
  const sched_param none{};
  ::sched_setscheduler(0, SCHED_BATCH, &none);
  const auto thread = static_cast<id_t>(::gettid());
  ::setpriority(PRIO_PROCESS, thread, ::getpriority(PRIO_PROCESS, thread) + nicer_by);
}

std::int64_t thread_id() { return ::gettid(); }

}  // namespace looplab::os
