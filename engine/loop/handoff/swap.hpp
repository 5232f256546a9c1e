// `swap`: three buffers, and no flag to say whether the middle one is new.
// It has no data race and it is still wrong: a reader that comes twice between two steps trades
// back the buffer that it just gave up, and time runs backward. Compare sync/triple_buffer.hpp.
#pragma once

#include "engine/loop/handoff/handoff_of.hpp"

namespace looplab {

template <class State>
class SwapHandoff final : public HandoffOf<State> {
 public:
  explicit SwapHandoff(const State& first) : ready_(first), drawing_(first) {}

  State& begin_publish() override {  // [begin_publish]
    return writing_;
  }

  void end_publish() override {  // [end_publish]
    const std::scoped_lock lock(mutex_);
    std::swap(writing_, ready_);
  }

  std::span<const State> acquire() override {  // [handoff_acquire]
    const std::scoped_lock lock(mutex_);
    std::swap(ready_, drawing_);
    return {&drawing_, 1};
  }

 private:
  std::mutex mutex_;
  State writing_;
  State ready_;
  State drawing_;
};

}  // namespace looplab
