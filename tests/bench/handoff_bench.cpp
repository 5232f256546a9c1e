#include <fmt/core.h>
#include "engine/loop/handoff/make_handoff.hpp"
#include "engine/settings/setting.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/time/real_clock.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

/// Publishing and then reading one snapshot on one thread, so with nobody to wait for. The baseline
/// is filling a snapshot that nobody shares.
void handoff_cost(benchmark::State& state) {
  Probe probe;
  RealClock clock;
  const Simulation simulation(load_scene("contact"),
                              contact_settings(static_cast<int>(state.range(1))), probe);
  Snapshot unshared;
  simulation.write(unshared);
  const auto handoff = make_handoff(static_cast<HandoffKind>(state.range(0)), unshared, clock);

  Tally filling;
  Tally publishing;
  Tally reading;
  for ([[maybe_unused]] auto pass : state) {
    const Time start = clock.now();
    simulation.write(unshared);
    const Time filled = clock.now();
    handoff->begin_step();
    Snapshot& snapshot = handoff->begin_publish();
    simulation.write(snapshot);
    snapshot.stamp.sequence = publishing.count + 1;
    handoff->end_publish();
    const Time published = clock.now();
    benchmark::DoNotOptimize(handoff->acquire().data());
    reading.add(clock.now() - published);
    publishing.add(published - filled);
    filling.add(filled - start);
  }
  state.counters["publish_us"] = publishing.mean_ms() * 1000;
  state.counters["read_us"] = reading.mean_ms() * 1000;
  ratio(fmt::format("hand-off {}, {} bodies", setting_named("handoff").choices.at(state.range(0)),
                    state.range(1)),
        {"publish and read", (publishing.mean_ms() + reading.mean_ms()) * 1000},
        {"fill", filling.mean_ms() * 1000}, "µs");
}
BENCHMARK(handoff_cost)
    ->ArgsProduct({benchmark::CreateDenseRange(0, std::ssize(setting_named("handoff").choices) - 1,
                                               1),
                   {1080, 20'000}})
    ->Iterations(20'000)
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace looplab::bench
