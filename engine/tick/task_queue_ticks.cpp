#include "engine/tick/task_queue_ticks.hpp"

#include <utility>

namespace looplab {

void TaskQueueTicks::add(TickCall call, const TickSpec& spec) {
  if (!spec.can_ever_tick || !spec.state.enabled) return;
  tasks_.emplace_back();
  const Duration interval = spec.state.interval;
  if (interval == Duration::zero()) {
    every_frame_.push_back(call);
    return;
  }
  timers_.add({now_ + spec.first_after.value_or(interval), interval,
               static_cast<std::uint32_t>(timed_.size())});
  timed_.push_back({call, now_});
}

void TaskQueueTicks::push(TickCall call, Seconds dt) {
  Task& task = tasks_[pushed_.fetch_add(1, std::memory_order_relaxed)];  // only claims a place
  task.call = call;
  task.dt = dt;
  std::atomic_ref(task.ready).store(true, std::memory_order_release);  // publishes the two above
}

std::int64_t TaskQueueTicks::run(Seconds dt) {
  pushed_ = taken_ = completed_ = 0;
  now_ += std::chrono::ceil<Duration>(dt);
  for (const TickCall& call : every_frame_) push(call, dt);
  timers_.advance(now_, [this](const TimerWheel::Timer& timer) {
    Timed& tick = timed_[timer.slot];
    push(tick.call, now_ - std::exchange(tick.last_run, now_));
    return true;
  });

  const std::size_t count = pushed_.load(std::memory_order_relaxed);
  for (std::size_t next = 0; (next = taken_.fetch_add(1, std::memory_order_relaxed)) < count;) {
    Task& task = tasks_[next];
    while (!std::atomic_ref(task.ready).load(std::memory_order_acquire)) {
    }
    task.ready = false;
    task.call.function(task.call.self, nullptr, task.dt);
    completed_.fetch_add(1, std::memory_order_release);  // for whoever waits for the group
  }
  return static_cast<std::int64_t>(completed_.load(std::memory_order_acquire));
}

}  // namespace looplab
