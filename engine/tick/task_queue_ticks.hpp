// The design that CyberConnect2's account of Unreal Engine 4 describes, as a baseline: in every
// frame each tick becomes a task in a queue, and reports when it is complete.
//
// It is as lean as that design allows. Tasks come from a reused array, the queue takes no lock,
// disabled ticks are in no list, and intervals use the same timer wheel as our own scheduler. What
// remains is the price of a queue that any thread may push to and take from. One thread drains it
// here, as the game thread does for most ticks.
#pragma once

#include <atomic>

#include "engine/tick/tick_table.hpp"

namespace looplab {

class TaskQueueTicks {
 public:
  /// Between frames. All ticks are in one group.
  void add(TickCall call, const TickSpec& spec);

  /// Returns how many ticks ran.
  std::int64_t run(Seconds dt);

 private:
  struct Task {
    TickCall call;
    Seconds dt{};
    bool ready = false;
  };
  struct Timed {
    TickCall call;
    Time last_run{};
  };

  void push(TickCall call, Seconds dt);

  std::vector<TickCall> every_frame_;
  std::vector<Timed> timed_;
  TimerWheel timers_;
  Time now_{};

  std::vector<Task> tasks_;
  std::atomic<std::size_t> pushed_ = 0;
  std::atomic<std::size_t> taken_ = 0;
  std::atomic<std::size_t> completed_ = 0;
};

}  // namespace looplab
