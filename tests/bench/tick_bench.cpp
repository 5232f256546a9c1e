#include <fmt/core.h>

#include <map>

#include "engine/tick/task_queue_ticks.hpp"
#include "engine/tick/tick_scheduler.hpp"
#include "engine/time/real_clock.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

constexpr Seconds dt(1.0 / 60);
using Step = std::function<void()>;
using SpecOf = std::function<TickSpec(int index)>;

struct Nothing {
  void tick(Seconds /*dt*/) {}
};

Step plain_loop(int count) {
  std::vector<void (*)(Seconds)> functions(count, [](Seconds) {});
  benchmark::DoNotOptimize(functions.data());
  return [functions = std::move(functions)] {
    for (const auto function : functions) function(dt);
  };
}

/// With its batch timing on, as in the simulation.
Step ours(int count, const SpecOf& spec_of) {
  struct Parts {
    RealClock clock;
    Probe probe{clock, {}};
    InlineExecutor executor;
    TickScheduler<Nothing> scheduler{probe};
    Nothing nothing;
    std::vector<Tick> ticks;
  };
  const auto parts = std::make_shared<Parts>();
  for (int i = 0; i < count; ++i)
    parts->ticks.push_back(parts->scheduler.add(parts->nothing, spec_of(i)));
  return [parts] { parts->scheduler.run(parts->nothing, dt, [] {}, parts->executor); };
}

Step task_queue(int count) {
  const auto queue = std::make_shared<TaskQueueTicks>();
  for (int i = 0; i < count; ++i) queue->add({[](void*, void*, Seconds) {}}, {});
  return [queue] { queue->run(dt); };
}

/// The cases take turns, for a simulated second each, and each keeps its median.
void empty_ticks(benchmark::State& state) {
  constexpr int count = 50'000;
  const SpecOf enabled = [](int) { return TickSpec{}; };
  const auto staggered = [](int sixtieths) {
    return TickSpec{.state = {.interval = 1s}, .first_after = to_duration(dt * sixtieths)};
  };
  const std::map<std::string, Step> cases{
      {"plain", plain_loop(count)},
      {"enabled", ours(count, enabled)},
      {"disabled", ours(count, [](int) { return TickSpec{.state = {.enabled = false}}; })},
      {"staggered", ours(count, [&](int i) { return staggered(i * 60 / count + 1); })},
      {"scattered", ours(count, [&](int i) { return staggered(i % 60 + 1); })},
      {"tenfold", ours(10 * count, enabled)},
      {"task_queue", task_queue(count)}};

  const RealClock clock;
  std::map<std::string, std::vector<double>> times_us;
  for ([[maybe_unused]] auto pass : state) {
    for (int round = 0; round < 31; ++round) {
      for (const auto& [name, step] : cases) {
        const Time start = clock.now();
        for (int i = 0; i < 60; ++i) step();
        times_us[name].push_back(to_ms(clock.now() - start) * 1000 / 60);
      }
    }
  }
  std::map<std::string, double> us;
  for (const auto& [name, times] : times_us) us[name] = median(times);
  const auto compare = [&](const std::string& name, const std::string& baseline, double high) {
    ratio("empty ticks, " + name, {name, us[name]}, {baseline, us[baseline]}, "µs", 0, high);
  };
  compare("enabled", "plain", 2);
  compare("disabled", "enabled", 0.05);
  compare("staggered", "enabled", 0.25);
  compare("scattered", "enabled", 0.25);
  compare("tenfold", "enabled", 12);
  compare("task_queue", "enabled", no_limit);
}
BENCHMARK(empty_ticks)->Apply(once);

}  // namespace
}  // namespace looplab::bench
