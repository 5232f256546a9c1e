// The `ticks` setting: tick functions that do nothing, to show what merely having them costs.
// Owned by the thread that steps.
#pragma once

#include "engine/sim/actor.hpp"
#include "engine/tick/task_queue_ticks.hpp"

namespace looplab {

class EmptyTicks {
 public:
  explicit EmptyTicks(Ticks& ticks) : ticks_(ticks) {}

  /// Makes them anew if these settings ask for others than the last did.
  void configure(const Settings& settings);

  /// How many of them ran since the last call.
  std::int64_t take_runs();

 private:
  /// With the other scheduler, one of our ticks runs all of its.
  struct QueueDriver {
    void tick(Seconds dt) { runs += queue.run(dt); }

    TaskQueueTicks queue;
    std::int64_t runs = 0;
  };

  const TickKind* kind() const;

  Ticks& ticks_;
  Settings built_for_;
  std::string_view name_;
  std::int64_t runs_taken_ = 0;
  std::vector<Actor> actors_;
  std::unique_ptr<QueueDriver> driver_;
  Tick driver_tick_;
};

}  // namespace looplab
