// The released way to step the sandbox by hand. New code gives a Loop to Runner::use_loop.
// This wraps the same Game that a Runner drives.
#pragma once

#include <stop_token>

#include "engine/run/wrapped_sandbox.hpp"

namespace looplab {

class Stepper {
 public:
  Stepper(std::shared_ptr<const Scene> scene, const Settings& settings,
          std::optional<std::int64_t> step_limit, Clock& clock, Channels& channels);

  /// Makes the calling thread the owner. The last owner must have finished with it.
  void adopt(Lane lane, std::stop_token stop = {});

  /// From now on, commands and steps also go to Channels::recorded.
  void start_recording() { parts_.sandbox.start_recording(); }

  /// Starts the run: simulated time is owed from `origin`, and the first interval starts at 0.
  void start(Time origin) { parts_.sandbox.start(origin); }

  /// Ends the run: what is still owed after `wall` of running counts as dropped.
  void end(Duration wall) { parts_.sandbox.end(wall); }

  /// Applies the messages that have arrived. While paused, that publishes a snapshot.
  void read_messages(Time now, Handoff& handoff);

  /// Takes the steps that the policy wants for the time up to `now`, publishing after each.
  void take_turn(Time now, Handoff& handoff);

  /// The simulator thread's loop. Returns at a step boundary, once `adopt`'s token is stopped.
  void run(Handoff& handoff);

  /// The world as it is now, stamped like the last snapshot that was published.
  Snapshot current() const { return parts_.sandbox.current(); }

  const Simulation& simulation() const { return parts_.sandbox.simulation(); }
  Progress progress() const { return parts_.sandbox.progress(); }

 private:
  friend class SimulatorThread;

  Clock& clock_;
  Settings settings_;
  Interruption no_user_{clock_, {}};
  detail::WrappedSandbox parts_;
  std::stop_token stop_;
};

}  // namespace looplab
