#include <fmt/core.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "app/platform/window.hpp"
#include "tests/bench/bench.hpp"

namespace {

std::atomic<std::int64_t> allocation_count = 0;
thread_local std::int64_t own_allocation_count = 0;
std::vector<std::string> report;
int misses = 0;

bool note(const std::string& name, double value, double low, double high,
          const std::string& sides) {
  const bool met = value >= low && value <= high;
  const std::string wanted = high == looplab::bench::no_limit
                                 ? (low > 0 ? fmt::format("at least {:g}", low) : "")
                             : low == 0 ? fmt::format("at most {:g}", high)
                                        : fmt::format("{:g} to {:g}", low, high);
  report.push_back(
      fmt::format("{:6} {:50} {:9.5g}  {:15} {}", met ? "" : "MISSED", name, value, wanted, sides));
  misses += met ? 0 : 1;
  return met;
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  allocation_count.fetch_add(1, std::memory_order_relaxed);
  ++own_allocation_count;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace looplab::bench {

std::int64_t allocations() { return allocation_count; }
std::int64_t allocations_on_this_thread() { return own_allocation_count; }

bool check(const std::string& name, double value, double low, double high) {
  return note(name, value, low, high, {});
}

void ratio(const std::string& name, const Measured& ours, const Measured& baseline,
           const std::string& unit, double low, double high) {
  note(name, ours.value / baseline.value, low, high,
       fmt::format("{} {:.4g} {} over {} {:.4g}", ours.name, ours.value, unit, baseline.name,
                   baseline.value));
}

void target(benchmark::State& state, const std::string& name, double value, double low,
            double high) {
  state.counters[name] = value;
  if (!check(name, value, low, high)) state.SetLabel("MISSED");
}

}  // namespace looplab::bench

int main(int count, char** arguments) {
  if (count == 2 && arguments[1] == looplab::bench::bare_window_flag) {
    looplab::Window("Bare", {}).present();
    return 0;
  }
  benchmark::Initialize(&count, arguments);
  if (benchmark::ReportUnrecognizedArguments(count, arguments)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  fmt::print("\n{:6} {:50} {:>9}  {:15} {}\n", "", "Figure", "Measured", "Target", "From");
  for (const std::string& line : report) fmt::print("{}\n", line);
  return misses == 0 ? 0 : 1;
}
