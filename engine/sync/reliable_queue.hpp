// Carries events that must not be lost. It grows when the consumer is slow. Any thread may push.
#pragma once

#include <mutex>
#include <vector>

namespace looplab {

template <class T>
class ReliableQueue {
 public:
  ReliableQueue() = default;

  /// Allocates nothing later, as long as at most `usual` items wait at a time.
  explicit ReliableQueue(std::size_t usual) {
    pending_.reserve(usual);
    taken_.reserve(usual);
  }

  void push(T item) {
    const std::scoped_lock lock(mutex_);
    pending_.push_back(std::move(item));
  }

  /// One consumer only. Never waits: if a push is under way, the items stay for the next call.
  template <class Handler>
  void drain(Handler handle) {
    taken_.clear();
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) taken_.swap(pending_);
    for (T& item : taken_) handle(item);
  }

 private:
  std::mutex mutex_;
  std::vector<T> pending_;
  std::vector<T> taken_;
};

}  // namespace looplab
