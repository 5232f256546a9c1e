// The computer's monotonic clock. Any thread.
#pragma once

#include "engine/time/clock.hpp"

namespace looplab {

class RealClock : public Clock {
 public:
  Time now() const override { return Steady::now() - zero_; }
  void set_now(Time time) override { zero_ = Steady::now() - time; }
  Duration thread_cpu_time() const override;
  Duration stage_time() const override;

  void sleep_until(Time deadline) override;
  void spend(Duration work) override;

  void wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                  Time deadline) override;
  void notify_all(std::condition_variable& signal) override;

  std::jthread start_thread(std::function<void(std::stop_token)> body) override;
  void join(std::jthread& thread) override { thread.join(); }

 private:
  using Steady = std::chrono::steady_clock;

  Steady::time_point zero_ = Steady::now();
};

}  // namespace looplab
