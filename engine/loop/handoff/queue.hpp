// `queue`: every state, in order. The reader takes all that have piled up.
// Nothing is skipped, so a reader that falls too far behind holds up the simulator.
#pragma once

#include "engine/loop/handoff/handoff.hpp"

namespace looplab {

class QueueHandoff final : public Handoff {
 public:
  static constexpr std::size_t capacity = 64;

  QueueHandoff(const Snapshot& first, Clock& clock) : room_(clock) { taken_[0] = first; }

  void begin_step() override {  // [begin_step]
    std::unique_lock lock(mutex_);
    room_.wait_until(lock, never, [this] { return queued_count_ < capacity || closed_; });
  }

  Snapshot& begin_publish() override {  // [begin_publish]
    return back_;
  }

  void end_publish() override {  // [end_publish]
    const std::scoped_lock lock(mutex_);
    // Swapping moves no bodies, and gives back an old snapshot's memory to reuse.
    if (queued_count_ < capacity) std::swap(back_, queued_[queued_count_++]);
  }

  std::span<const Snapshot> acquire() override {  // [handoff_acquire]
    const std::scoped_lock lock(mutex_);
    if (queued_count_ == 0) return {&taken_[taken_count_ - 1], 1};
    taken_.swap(queued_);
    taken_count_ = std::exchange(queued_count_, 0);
    room_.notify_all();
    return {taken_.data(), taken_count_};
  }

  void close() override {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    room_.notify_all();
  }

 private:
  Snapshot back_;  // the simulator's

  std::mutex mutex_;
  Condition room_;
  std::vector<Snapshot> queued_{capacity};
  std::size_t queued_count_ = 0;
  bool closed_ = false;

  std::vector<Snapshot> taken_{capacity};  // the reader's
  std::size_t taken_count_ = 1;
};

}  // namespace looplab
