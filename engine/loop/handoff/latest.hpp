// `latest`: a triple buffer. The newest snapshot wins, and neither thread ever waits.
// A slow reader skips states, and a fast one shows the same state again.
#pragma once

#include "engine/loop/handoff/handoff.hpp"
#include "engine/sync/triple_buffer.hpp"

namespace looplab {

class LatestHandoff final : public Handoff {
 public:
  explicit LatestHandoff(const Snapshot& first) : buffer_(first) {}

  Snapshot& begin_publish() override {  // [begin_publish]
    return buffer_.back();
  }

  void end_publish() override {  // [end_publish]
    buffer_.publish();
  }

  std::span<const Snapshot> acquire() override {  // [handoff_acquire]
    return {&buffer_.read(), 1};
  }

 private:
  TripleBuffer<Snapshot> buffer_;
};

}  // namespace looplab
