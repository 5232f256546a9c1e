// A modelled clock that never sleeps and gives the same result on every run.
//
// Each thread is an actor with a wake-up time, and only one actor runs at once. Code takes no time.
// When the running actor waits or spends time, it is parked, and the clock jumps to the earliest
// wake-up and runs that actor. Two actors can so be busy over the same span, as on two cores.
#pragma once

#include <list>

#include "engine/time/clock.hpp"

namespace looplab {

class VirtualClock final : public Clock {
 public:
  Time now() const override { return now_; }
  bool is_modelled() const override { return true; }
  void set_now(Time time) override { now_ = time; }
  Duration thread_cpu_time() const override { return running_->busy; }

  void sleep_until(Time deadline) override { park(deadline, nullptr); }
  void spend(Duration work) override;

  void wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                  Time deadline) override;
  void notify_all(std::condition_variable& signal) override;

  std::jthread start_thread(std::function<void(std::stop_token)> body) override;
  void join(std::jthread& thread) override;

  /// Time passes while no actor runs, as when a process is stopped in a debugger.
  void stall(Duration length) { now_ += length; }

 private:
  struct Actor {
    Time wake{};
    const void* waits_for = nullptr;
    Duration busy{};
    std::thread::id thread;
    std::condition_variable turn;
  };

  void park(Time wake, const void* waits_for);
  // These two need `mutex_`.
  void wake_waiters(const void* event);
  void run_earliest();

  // The running actor may read these without the mutex: only it changes them, and the turn is
  // passed on under the mutex.
  std::mutex mutex_;
  std::list<Actor> actors_{1};  // newest first; the last is whoever made the clock
  Actor* running_ = &actors_.front();
  Time now_{};
};

}  // namespace looplab
