// Lends a Stepper to a second thread for as long as this object lives.
// Made and destroyed on the main thread.
#pragma once

#include "engine/loop/stepper.hpp"

namespace looplab {

class SimulatorThread {
 public:
  SimulatorThread(Stepper& stepper, Handoff& handoff, Clock& clock, Channels& channels)
      : stepper_(stepper), handoff_(handoff), clock_(clock), channels_(channels) {
    thread_ = clock.start_thread([this](std::stop_token stop) {
      try {
        stepper_.adopt(Lane::simulator, std::move(stop));
        stepper_.run(handoff_);
      } catch (...) {
        channels_.failures.push(std::current_exception());
        handoff_.close();
      }
    });
  }

  SimulatorThread(const SimulatorThread&) = delete;
  SimulatorThread& operator=(const SimulatorThread&) = delete;

  /// Waits for the step under way, and takes the world back.
  ~SimulatorThread() {
    thread_.request_stop();
    channels_.messages.wake();
    handoff_.close();
    clock_.join(thread_);
    stepper_.adopt(Lane::main);
  }

 private:
  Stepper& stepper_;
  Handoff& handoff_;
  Clock& clock_;
  Channels& channels_;
  std::jthread thread_;
};

}  // namespace looplab
