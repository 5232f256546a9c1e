// Runs one step of a TickTable: the groups in order, physics in the middle, NewlySpawned last.
#pragma once

#include <functional>

#include "engine/sync/executor.hpp"
#include "engine/tick/tick_table.hpp"
#include "engine/time/probe.hpp"

namespace looplab {

class TickRunner {
 public:
  static constexpr int most_spawn_passes = 100;

  /// `probe` is only asked for the time.
  TickRunner(TickTable& table, const Probe& probe) : table_(table), probe_(probe) {}

  /// `physics` runs on this thread and must leave the ticks alone: DuringPhysics runs meanwhile,
  /// on `executor`. Throws `endless_spawning`.
  void run(void* world, Seconds dt, const std::function<void()>& physics, Executor& executor);

  /// The groups of the last step, and then NewlySpawned.
  std::span<const PhaseTiming> phases() const { return phases_; }

 private:
  void run_group(TickGroup group, void* world, Seconds dt);
  std::int64_t run_batch(SlotSet& ready, std::size_t first, std::size_t end, void* world,
                         Seconds dt);
  void run_newly_spawned(std::size_t first, void* world, Seconds dt);
  /// Charges the time since the phase's last batch to `kind`.
  void account(PhaseTiming& phase, std::uint32_t kind, std::int64_t runs);

  TickTable& table_;
  const Probe& probe_;
  std::array<PhaseTiming, tick_group_count + 1> phases_;
};

}  // namespace looplab
