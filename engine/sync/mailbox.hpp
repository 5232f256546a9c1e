// A bounded queue of messages for a thread that sleeps between its turns.
// The lock is held for one copy or one swap, never while the messages are acted on.
#pragma once

#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "engine/time/clock.hpp"

namespace looplab {

template <class Message>
class Mailbox {
 public:
  /// Says whether `newer` makes `older` pointless, as one pointer position does the last.
  using Supersedes = bool (*)(const Message& newer, const Message& older);

  Mailbox(Clock& clock, std::size_t capacity, Supersedes supersedes)
      : arrived_(clock), capacity_(capacity), supersedes_(supersedes) {
    pending_.reserve(capacity);
    taken_.reserve(capacity);
  }

  /// False if the mailbox is full.
  [[nodiscard]] bool post(const Message& message) {
    {
      const std::scoped_lock lock(mutex_);
      if (!pending_.empty() && supersedes_(message, pending_.back())) pending_.pop_back();
      if (pending_.size() == capacity_) return false;
      pending_.push_back(message);
    }
    arrived_.notify_all();
    return true;
  }

  /// Ends the receiver's wait, or its next one, without a message.
  void wake() {
    {
      const std::scoped_lock lock(mutex_);
      woken_ = true;
    }
    arrived_.notify_all();
  }

  /// Receiver only. Sleeps until `deadline`, a message or `wake`.
  void wait_until(Time deadline) {
    std::unique_lock lock(mutex_);
    asleep_ = true;
    arrived_.wait_until(lock, deadline,
                        [this] { return std::exchange(woken_, false) || !pending_.empty(); });
    asleep_ = false;
  }

  /// Whether the receiver has dealt with everything, and waits for more.
  bool receiver_is_idle() {
    const std::scoped_lock lock(mutex_);
    return asleep_ && pending_.empty();
  }

  /// Receiver only. All that has arrived, in order; valid until the next call.
  std::span<const Message> take() {
    taken_.clear();
    const std::scoped_lock lock(mutex_);
    taken_.swap(pending_);
    return taken_;
  }

 private:
  std::mutex mutex_;
  Condition arrived_;
  std::size_t capacity_;
  Supersedes supersedes_;
  std::vector<Message> pending_;
  std::vector<Message> taken_;
  bool woken_ = false;
  bool asleep_ = false;
};

}  // namespace looplab
