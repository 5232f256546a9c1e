// Everything that a loop does with time: read it, wait, be busy, and run a second thread.
// The loops are written once against this, and run unchanged on the real and the virtual clock.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "engine/time/time.hpp"

namespace looplab {

class Clock {
 public:
  virtual ~Clock() = default;

  virtual Time now() const = 0;
  /// If so, figures that are taken on it are labelled "modelled", and not "measured".
  virtual bool is_modelled() const { return false; }
  /// Makes this moment `time`. Only while no other thread uses the clock.
  virtual void set_now(Time time) = 0;
  /// Processor time that the calling thread has used. Only differences mean anything.
  virtual Duration thread_cpu_time() const = 0;
  /// Likewise, but fine enough to time one stage of a frame or a step. Where the system counts
  /// processor time in long ticks, as Windows does, it is all the time that the thread was awake.
  virtual Duration stage_time() const { return thread_cpu_time(); }

  virtual void sleep_until(Time deadline) = 0;
  /// Uses that much processor time, which takes longer on a core that is shared.
  virtual void spend(Duration work) = 0;

  /// Like std::condition_variable::wait_until, and like it may return early. Prefer Condition.
  virtual void wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                          Time deadline) = 0;
  virtual void notify_all(std::condition_variable& signal) = 0;

  /// `body` must not throw. End the thread with `join`, from the thread that started it.
  virtual std::jthread start_thread(std::function<void(std::stop_token)> body) = 0;
  virtual void join(std::jthread& thread) = 0;
};

/// A condition variable whose waiting takes place on a Clock.
class Condition {
 public:
  explicit Condition(Clock& clock) : clock_(clock) {}

  void notify_all() { clock_.notify_all(signal_); }

  /// False if `deadline` came before `ready()` was true.
  template <class Predicate>
  bool wait_until(std::unique_lock<std::mutex>& lock, Time deadline, Predicate ready) {
    while (!ready()) {
      if (clock_.now() >= deadline) return false;
      clock_.wait_until(signal_, lock, deadline);
    }
    return true;
  }

 private:
  Clock& clock_;
  std::condition_variable signal_;
};

}  // namespace looplab
