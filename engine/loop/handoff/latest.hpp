// `latest`: a triple buffer. The newest snapshot wins, and neither thread ever waits.
// A slow reader skips states, and a fast one shows the same state again.
#pragma once

#include "engine/loop/handoff/handoff_of.hpp"
#include "engine/sync/triple_buffer.hpp"

namespace looplab {

template <class State>
class LatestHandoff final : public HandoffOf<State> {
 public:
  explicit LatestHandoff(const State& first) : buffer_(first) {}

  State& begin_publish() override {  // [begin_publish]
    return buffer_.back();
  }

  void end_publish() override {  // [end_publish]
    buffer_.publish();
  }

  std::span<const State> acquire() override {  // [handoff_acquire]
    return {&buffer_.read(), 1};
  }

 private:
  TripleBuffer<State> buffer_;
};

}  // namespace looplab
