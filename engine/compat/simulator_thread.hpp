// The released way to lend a Stepper to a second thread. New code uses WorldThread, which this
// wraps. Made and destroyed on the main thread.
#pragma once

#include "engine/compat/stepper.hpp"
#include "engine/loop/threaded_loop.hpp"

namespace looplab {

class SimulatorThread {
 public:
  SimulatorThread(Stepper& stepper, Handoff& handoff, Clock& clock, Channels& /*channels*/) {
    detail::WrappedSandbox& parts = stepper.parts_;
    parts.handoff.wrap(handoff);
    thread_.emplace(parts.game, clock, [&parts, &clock](const std::stop_token& stop) {
      SimulatorLoop{parts.game, parts.timestep, clock}.run(stop);
    });
  }

 private:
  std::optional<WorldThread> thread_;
};

}  // namespace looplab
