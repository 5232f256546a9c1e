// `lock`: the naive design. One lock is held for the whole step, and the reader blocks on it, so
// slow steps make slow frames as if there were only one thread.
#pragma once

#include "engine/loop/handoff/handoff.hpp"
#include "engine/sync/fair_lock.hpp"

namespace looplab {

class LockHandoff final : public Handoff {
 public:
  LockHandoff(const Snapshot& first, Clock& clock) : lock_(clock), shared_(first), copy_(first) {}

  void begin_step() override {  // [begin_step]
    lock_.lock();
  }

  Snapshot& begin_publish() override {  // [begin_publish]
    return shared_;
  }

  void end_publish() override {  // [end_publish]
    lock_.unlock();
  }

  std::span<const Snapshot> acquire() override { return acquire_while({}); }

  std::span<const Snapshot> acquire_while(const Callback& poll) override {  // [handoff_acquire]
    lock_.lock(poll);
    const std::scoped_lock held(std::adopt_lock, lock_);
    if (shared_.stamp.sequence != copy_.stamp.sequence) copy_ = shared_;
    return {&copy_, 1};
  }

  void close() override { lock_.abandon(); }

 private:
  FairLock lock_;
  Snapshot shared_;
  Snapshot copy_;  // the reader's
};

}  // namespace looplab
