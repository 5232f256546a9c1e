// `queue`: every state, in order. The reader takes all that have piled up.
// Nothing is skipped, so a reader that falls too far behind holds up the simulator.
#pragma once

#include <vector>

#include "engine/loop/handoff/handoff_of.hpp"

namespace looplab {

template <class State>
class QueueHandoff final : public HandoffOf<State> {
 public:
  static constexpr std::size_t capacity = 64;

  QueueHandoff(const State& first, Clock& clock) : room_(clock) { taken_[0] = first; }

  void begin_step() override {  // [begin_step]
    std::unique_lock lock(mutex_);
    room_.wait_until(lock, never, [this] { return queued_count_ < capacity || closed_; });
  }

  State& begin_publish() override {  // [begin_publish]
    return back_;
  }

  void end_publish() override {  // [end_publish]
    const std::scoped_lock lock(mutex_);
    // Swapping moves no bodies, and gives back an old snapshot's memory to reuse.
    if (queued_count_ < capacity) std::swap(back_, queued_[queued_count_++]);
  }

  std::span<const State> acquire() override {  // [handoff_acquire]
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
  State back_;  // the simulator's

  std::mutex mutex_;
  Condition room_;
  std::vector<State> queued_ = std::vector<State>(capacity);
  std::size_t queued_count_ = 0;
  bool closed_ = false;

  std::vector<State> taken_ = std::vector<State>(capacity);  // the reader's
  std::size_t taken_count_ = 1;
};

}  // namespace looplab
