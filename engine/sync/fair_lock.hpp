// A lock that serves threads in the order they came. With a std::mutex, a simulator that unlocks
// and at once locks again can keep the other thread out for good.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/time/clock.hpp"

namespace looplab {

class FairLock {
 public:
  explicit FairLock(Clock& clock) : clock_(clock), served_(clock) {}

  /// While it waits, it calls `meanwhile` ten times a second, if there is one.
  void lock(const std::function<void()>& meanwhile = {}) {
    std::unique_lock guard(mutex_);
    const std::uint64_t ticket = next_ticket_++;
    const auto served = [&] { return serving_ == ticket || abandoned_; };
    constexpr std::chrono::milliseconds period{100};
    while (!served_.wait_until(guard, meanwhile ? clock_.now() + period : never, served)) {
      guard.unlock();
      meanwhile();
      guard.lock();
    }
  }

  void unlock() {
    const std::scoped_lock guard(mutex_);
    ++serving_;
    served_.notify_all();
  }

  /// One of the two threads has left, perhaps while holding the lock: stop waiting for it.
  void abandon() {
    const std::scoped_lock guard(mutex_);
    abandoned_ = true;
    served_.notify_all();
  }

 private:
  Clock& clock_;
  std::mutex mutex_;
  Condition served_;
  std::uint64_t next_ticket_ = 0;
  std::uint64_t serving_ = 0;
  bool abandoned_ = false;
};

}  // namespace looplab
