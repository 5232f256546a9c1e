// `swap`: three buffers, and no flag to say whether the middle one is new.
// It has no data race and it is still wrong: a reader that comes twice between two steps trades
// back the buffer that it just gave up, and time runs backward. Compare sync/triple_buffer.hpp.
#pragma once

#include "engine/loop/handoff/handoff.hpp"

namespace looplab {

class SwapHandoff final : public Handoff {
 public:
  explicit SwapHandoff(const Snapshot& first) : ready_(first), drawing_(first) {}

  Snapshot& begin_publish() override {  // [begin_publish]
    return writing_;
  }

  void end_publish() override {  // [end_publish]
    const std::scoped_lock lock(mutex_);
    std::swap(writing_, ready_);
  }

  std::span<const Snapshot> acquire() override {  // [handoff_acquire]
    const std::scoped_lock lock(mutex_);
    std::swap(ready_, drawing_);
    return {&drawing_, 1};
  }

 private:
  std::mutex mutex_;
  Snapshot writing_;
  Snapshot ready_;
  Snapshot drawing_;
};

}  // namespace looplab
