// Lends a Stepper to a second thread for as long as this object lives.
// Made and destroyed on the main thread.
#pragma once

#include "engine/loop/stepper.hpp"

namespace looplab {

class SimulatorThread {
 public:
  SimulatorThread(Stepper& stepper, Handoff& handoff, Clock& clock, Channels& channels)
      : stepper_(stepper), handoff_(handoff), clock_(clock), channels_(channels), ended_(clock) {
    thread_ = clock.start_thread([this](std::stop_token stop) {
      try {
        stepper_.adopt(Lane::simulator, std::move(stop));
        stepper_.run(handoff_);
      } catch (...) {
        channels_.failures.push(std::current_exception());
        handoff_.close();
      }
      const std::scoped_lock lock(mutex_);
      has_ended_ = true;
      ended_.notify_all();
    });
  }

  SimulatorThread(const SimulatorThread&) = delete;
  SimulatorThread& operator=(const SimulatorThread&) = delete;

  /// Waits for the step or the command under way, and calls `meanwhile` every so often.
  void stop(const std::function<void()>& meanwhile) {
    ask_to_stop();
    std::unique_lock lock(mutex_);
    while (!ended_.wait_until(lock, clock_.now() + Interruption::period,
                              [this] { return has_ended_; }))
      meanwhile();
  }

  /// Waits likewise, and takes the world back.
  ~SimulatorThread() {
    ask_to_stop();
    clock_.join(thread_);
    stepper_.adopt(Lane::main);
  }

 private:
  void ask_to_stop() {
    thread_.request_stop();
    channels_.messages.wake();
    handoff_.close();
  }

  Stepper& stepper_;
  Handoff& handoff_;
  Clock& clock_;
  Channels& channels_;
  std::mutex mutex_;
  Condition ended_;
  bool has_ended_ = false;
  std::jthread thread_;
};

}  // namespace looplab
