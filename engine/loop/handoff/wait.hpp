// `wait`: three buffers, a flag and a condition variable. The reader sleeps until a new state
// comes, so it repeats none, but it can never draw faster than the simulator steps.
#pragma once

#include "engine/loop/handoff/handoff_of.hpp"

namespace looplab {

template <class State>
class WaitHandoff final : public HandoffOf<State> {
 public:
  /// Keeps the window alive if the simulator stalls.
  static constexpr Duration time_out = std::chrono::milliseconds(250);

  WaitHandoff(State first, Clock& clock)
      : clock_(clock), published_(clock), drawing_(std::move(first)) {}

  State& begin_publish() override {  // [begin_publish]
    return writing_;
  }

  void end_publish() override {  // [end_publish]
    const std::scoped_lock lock(mutex_);
    std::swap(writing_, ready_);
    fresh_ = true;
    published_.notify_all();
  }

  std::span<const State> acquire() override {  // [handoff_acquire]
    std::unique_lock lock(mutex_);
    if (published_.wait_until(lock, clock_.now() + time_out, [this] { return fresh_; })) {
      std::swap(ready_, drawing_);
      fresh_ = false;
    }
    return {&drawing_, 1};
  }

 private:
  Clock& clock_;
  std::mutex mutex_;
  Condition published_;
  bool fresh_ = false;
  State writing_;
  State ready_;
  State drawing_;
};

}  // namespace looplab
