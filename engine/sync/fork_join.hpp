// Lets one thread set others to work, and wait until all of them have finished.
// Its waiting is done on a Clock, so it also works on the virtual one.
#pragma once

#include <cstdint>
#include <exception>
#include <utility>

#include "engine/time/clock.hpp"

namespace looplab {

class ForkJoin {
 public:
  /// That many threads must call `serve`.
  ForkJoin(Clock& clock, int threads) : forked_(clock), finished_(clock), threads_(threads) {}

  /// Each thread does its work once. It sees all that the caller wrote before this.
  void fork() {
    std::unique_lock lock(mutex_);
    finished_.wait_until(lock, never, [this] { return busy_ == 0; });
    busy_ = threads_;
    ++round_;
    forked_.notify_all();
  }

  /// Sleeps until all have finished; false if `deadline` comes first. It passes on an exception.
  bool done_by(Time deadline) {
    std::unique_lock lock(mutex_);
    if (!finished_.wait_until(lock, deadline, [this] { return busy_ == 0; })) return false;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return true;
  }

  /// Makes `serve` return.
  void close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    forked_.notify_all();
  }

  /// The life of one of those threads.
  void serve(const std::function<void()>& work) {
    std::unique_lock lock(mutex_);
    for (std::uint64_t served = 0;; ++served) {
      forked_.wait_until(lock, never, [&] { return round_ > served || closed_; });
      if (closed_) return;
      lock.unlock();
      std::exception_ptr failure;
      try {
        work();
      } catch (...) {
        failure = std::current_exception();
      }
      lock.lock();
      if (failure) failure_ = std::move(failure);
      if (--busy_ == 0) finished_.notify_all();
    }
  }

 private:
  std::mutex mutex_;
  Condition forked_;
  Condition finished_;
  int threads_;
  int busy_ = 0;
  std::uint64_t round_ = 0;
  bool closed_ = false;
  std::exception_ptr failure_;
};

}  // namespace looplab
