// `try-lock`: one shared state, locked only while the simulator writes it. A reader that finds it
// locked keeps its last picture. The reader never waits, but the simulator may, for one copy.
#pragma once

#include "engine/loop/handoff/handoff.hpp"

namespace looplab {

class TryLockHandoff final : public Handoff {
 public:
  explicit TryLockHandoff(const Snapshot& first) : shared_(first), copy_(first) {}

  Snapshot& begin_publish() override {  // [begin_publish]
    mutex_.lock();
    return shared_;
  }

  void end_publish() override {  // [end_publish]
    mutex_.unlock();
  }

  std::span<const Snapshot> acquire() override {  // [handoff_acquire]
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock && shared_.stamp.sequence != copy_.stamp.sequence) copy_ = shared_;
    return {&copy_, 1};
  }

 private:
  std::mutex mutex_;
  Snapshot shared_;
  Snapshot copy_;  // the reader's
};

}  // namespace looplab
