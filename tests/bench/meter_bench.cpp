#include "engine/meter/frame_meter.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

/// Batches of marks and of bare readings of the clock, by turns. Each batch fits the meter's ring,
/// and its thread writes the rows meanwhile, so every mark that is timed is also kept.
void mark_cost(benchmark::State& state) {
  constexpr int frames = 1000;
  constexpr int marks = 5 * frames;
  const test::TempDir dir;
  FrameMeter meter(dir / "frames.csv");
  RealClock clock;
  std::vector<double> mark_ns;
  std::vector<double> reading_ns;
  std::int64_t allocated = 0;
  Seconds game_time{};
  for ([[maybe_unused]] auto pass : state) {
    const std::int64_t before = allocations_on_this_thread();
    const Time start = clock.now();
    for (int i = 0; i < frames; ++i) {
      meter.input();
      meter.step_began();
      meter.step_ended(game_time += 1ms);
      meter.drawn(game_time);
      meter.frame();
    }
    const Time marked = clock.now();
    for (int i = 0; i < marks; ++i) benchmark::DoNotOptimize(std::chrono::steady_clock::now());
    const Time read = clock.now();
    allocated += allocations_on_this_thread() - before;
    mark_ns.push_back(to_ms(marked - start) * 1e6 / marks);
    reading_ns.push_back(to_ms(read - marked) * 1e6 / marks);
    clock.sleep_until(read + 10ms);
  }
  ratio("a FrameMeter's mark", {"mark", median(mark_ns)}, {"clock reading", median(reading_ns)},
        "ns", 0, 3);
  target(state, "allocations by marks", static_cast<double>(allocated), 0, 0);
  target(state, "lost marks", static_cast<double>(meter.report().lost_marks), 0, 0);
}
BENCHMARK(mark_cost)->Iterations(300)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace looplab::bench
