// The physics half of the loop: commands in, steps, snapshots out.
// The simulator thread owns it in multi mode and the main thread in single mode. The code is the
// same; the only difference is who calls `take_turn`, and when.
#pragma once

#include <stop_token>

#include "engine/loop/channels.hpp"
#include "engine/loop/foam_driver.hpp"
#include "engine/loop/handoff/handoff.hpp"
#include "engine/loop/interruption.hpp"
#include "engine/loop/spikes.hpp"
#include "engine/loop/step_planner.hpp"
#include "engine/sim/simulation.hpp"

namespace looplab {

class Stepper {
 public:
  /// It asks `interruption` only while the main thread owns it.
  Stepper(std::shared_ptr<const Scene> scene, const Settings& settings,
          std::optional<std::int64_t> step_limit, Clock& clock, Channels& channels,
          Interruption* interruption = nullptr);

  /// Makes the calling thread the owner. The last owner must have finished with it.
  void adopt(Lane lane, std::stop_token stop = {});

  /// From now on, commands and steps also go to Channels::recorded.
  void start_recording() { recording_ = true; }

  /// Starts the run: simulated time is owed from `origin`, and the first interval starts at 0.
  void start(Time origin);

  /// Ends the run: what is still owed after `wall` of running counts as dropped.
  void end(Duration wall);

  /// Applies the messages that have arrived. While paused, that publishes a snapshot.
  void read_messages(Time now, Handoff& handoff);

  /// Takes the steps that the policy wants for the time up to `now`, publishing after each.
  void take_turn(Time now, Handoff& handoff);

  /// The simulator thread's loop. Returns at a step boundary, once `adopt`'s token is stopped.
  void run(Handoff& handoff);

  /// The world as it is now, stamped like the last snapshot that was published.
  Snapshot current() const;

  const Simulation& simulation() const { return simulation_; }
  std::optional<std::string> refusal() { return simulation_.refusal(); }
  Progress progress() const;

 private:
  bool idle() const;
  void apply(const Command& command, Time now);
  void set_paused(bool paused, Time now);
  /// With a `length` of 0, only publishes.
  void step(Seconds length, Handoff& handoff);
  /// False if it was cut short.
  bool simulate(Seconds length);
  bool spend(Duration work);
  bool load_is_cut();
  bool quitting();
  void break_down(const std::string& why);
  /// Returns how long the hand-off held it up.
  Duration publish(Handoff& handoff);
  std::optional<Time> current_since() const;
  void report(Time asked, Time begin, Duration publish_wait, Seconds length);
  void report_events(Seconds length);

  Clock& clock_;
  Channels& channels_;
  Interruption* interruption_;
  Probe probe_;
  Settings settings_;
  std::optional<std::int64_t> step_limit_;
  Simulation simulation_;
  FoamDriver foam_;
  FoamDriver::Turn foam_turn_;
  StepPlanner planner_;
  std::stop_token stop_;
  int load_cuts_ = 0;              ///< when the messages were last read
  Time input_read_ = Time::min();  ///< likewise
  Stamp stamp_{.input_read = Time::min()};
  Motion motion_;
  bool paused_ = false;
  bool recording_ = false;
  Spikes spikes_{2};

  Time origin_{};
  Seconds dropped_{};
  std::int64_t speed_limited_steps_ = 0;
  std::int64_t spin_limited_steps_ = 0;
  std::int64_t capped_turns_ = 0;
  std::int64_t unbounced_steps_ = 0;
  std::optional<Time> last_step_end_;
  std::optional<Duration> lateness_;
  Duration cpu_reported_{};
};

}  // namespace looplab
