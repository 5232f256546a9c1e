// `try-lock`: one shared state, locked only while the simulator writes it. A reader that finds it
// locked keeps its last picture. The reader never waits, but the simulator may, for one copy.
#pragma once

#include "engine/loop/handoff/handoff_of.hpp"

namespace looplab {

template <class State>
class TryLockHandoff final : public HandoffOf<State> {
 public:
  explicit TryLockHandoff(const State& first) : shared_(first), copy_(first) {}

  State& begin_publish() override {  // [begin_publish]
    mutex_.lock();
    return shared_;
  }

  void end_publish() override {  // [end_publish]
    fresh_ = true;
    mutex_.unlock();
  }

  std::span<const State> acquire() override {  // [handoff_acquire]
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock && std::exchange(fresh_, false)) copy_ = shared_;
    return {&copy_, 1};
  }

 private:
  std::mutex mutex_;
  State shared_;
  bool fresh_ = false;
  State copy_;  // the reader's
};

}  // namespace looplab
