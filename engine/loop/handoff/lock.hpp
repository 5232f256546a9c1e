// `lock`: the naive design. One lock is held for the whole step, and the reader blocks on it, so
// slow steps make slow frames as if there were only one thread.
#pragma once

#include "engine/loop/handoff/handoff_of.hpp"
#include "engine/sync/fair_lock.hpp"

namespace looplab {

template <class State>
class LockHandoff final : public HandoffOf<State> {
 public:
  using typename HandoffOf<State>::Callback;

  LockHandoff(const State& first, Clock& clock) : lock_(clock), shared_(first), copy_(first) {}

  void begin_step() override {  // [begin_step]
    lock_.lock();
  }

  State& begin_publish() override {  // [begin_publish]
    return shared_;
  }

  void end_publish() override {  // [end_publish]
    fresh_ = true;
    lock_.unlock();
  }

  std::span<const State> acquire() override { return acquire_while({}); }

  std::span<const State> acquire_while(const Callback& poll) override {  // [handoff_acquire]
    lock_.lock(poll);
    const std::scoped_lock held(std::adopt_lock, lock_);
    if (std::exchange(fresh_, false)) copy_ = shared_;
    return {&copy_, 1};
  }

  void close() override { lock_.abandon(); }

 private:
  FairLock lock_;
  State shared_;
  bool fresh_ = false;
  State copy_;  // the reader's
};

}  // namespace looplab
