#include <fmt/core.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/bench/bench.hpp"

namespace {

std::atomic<std::int64_t> allocation_count = 0;
std::vector<std::string> misses;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  allocation_count.fetch_add(1, std::memory_order_relaxed);
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace looplab::bench {

std::int64_t allocations() { return allocation_count; }

bool check(const std::string& name, double value, double low, double high) {
  if (value >= low && value <= high) return true;
  misses.push_back(fmt::format("{} is {:g}; the target is {:g} to {:g}", name, value, low, high));
  return false;
}

void target(benchmark::State& state, const std::string& name, double value, double low,
            double high) {
  state.counters[name] = value;
  if (!check(name, value, low, high)) state.SetLabel("MISSED");
}

}  // namespace looplab::bench

int main(int count, char** arguments) {
  benchmark::Initialize(&count, arguments);
  if (benchmark::ReportUnrecognizedArguments(count, arguments)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  for (const std::string& miss : misses) fmt::print("Missed: {}\n", miss);
  return misses.empty() ? 0 : 1;
}
