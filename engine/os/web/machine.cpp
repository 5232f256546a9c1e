#include "engine/os/machine.hpp"

#include <fmt/core.h>
#include <pthread.h>

#include <thread>

#include "engine/os/isolation.hpp"
#include "engine/os/web/page.hpp"

namespace looplab::os {

// WebAssembly computes the same in every browser.
std::string_view system_name() { return "WebAssembly"; }

std::string_view describe_system() {
  static const std::string browser = web::ask({"browser"}).text;
  return browser;
}

double usable_cores() {
  static const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);
  return cores;
}

std::string describe_machine() {
  return fmt::format("{}, {:g} core{}", describe_system(), usable_cores(),
                     usable_cores() == 1 ? "" : "s");
}

bool knows_cpu_time() { return false; }
std::chrono::duration<double> machine_busy_time() { return {}; }

void prepare_process() { describe_system(); }  // now, so that no measured frame waits for it

bool has_thread_priorities() { return false; }
void lower_thread_priority() {}

std::int64_t thread_id() { return static_cast<std::int64_t>(::pthread_self()); }

// Only the site's own fonts are tried, so they need no process of their own.
std::u32string run_isolated(const std::function<std::u32string()>& work, std::size_t longest,
                            std::chrono::seconds /*limit*/) {
  return work().substr(0, longest);
}

const unsigned char* fenced_copy(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace looplab::os
