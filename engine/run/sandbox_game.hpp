// The sandbox as a Game. Its frame half is a Viewer, and this file is its world half: commands in,
// steps, snapshots out. That half belongs to whichever thread the loop steps it on.
#pragma once

#include "engine/load/interruption.hpp"
#include "engine/loop/game.hpp"
#include "engine/loop/timestep.hpp"
#include "engine/run/foam_driver.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/view/viewer.hpp"

namespace looplab::detail {

class SandboxGame final : public Game {
 public:
  /// What it works with. Each must outlive it.
  struct Parts {
    Settings& settings;  ///< the world half's own copy, which it keeps up to date
    const Settings& frame_settings;
    Viewer& viewer;
    Timestep& timestep;
    Handoff& handoff;
    Channels& channels;
    Interruption& interruption;
    Clock& clock;
    Probe& probe;
  };

  /// What the last step did, which its modelled costs depend on.
  struct StepWork {
    int bodies = 0;
    std::int64_t empty_ticks = 0;
    Duration foam_cpu{};
  };

  SandboxGame(std::shared_ptr<const Scene> scene, std::optional<std::int64_t> step_limit,
              const Parts& parts);

  /// From now on, commands and steps also go to Channels::recorded.
  void start_recording() { recording_ = true; }
  /// Starts the run: simulated time is owed from `origin`.
  void start(Time origin);
  /// Ends the run: what is still owed after `wall` of running counts as dropped.
  void end(Duration wall);

  bool read_input() override;
  void acquire() override;
  void draw(Time moment) override;
  void present() override { viewer_.display().present(); }
  bool has_shown_last_step() const { return last_step_shown_; }

  /// Fetches the messages that have come, for `apply_input`.
  void take_messages();
  /// It stops after one that asks for a single step, which must be taken before the rest.
  void apply_input(Time now) override;
  bool has_messages() const { return !unread_.empty(); }
  /// If so, no step will come to show what those messages did, and the caller must `publish`.
  bool begin_change_while_paused();
  void step(Seconds dt) override;
  void publish(Time ends_at) override;

  void join(const std::function<bool(Time)>& done_by) override;
  void wait_for_input(Clock& clock, Time deadline) override;
  void thread_started(const std::stop_token& stop) override;
  void thread_failed(const std::exception_ptr& failure) override;
  void thread_stopping() override;
  void thread_ended() override;

  /// None if the last call of `step` was declined, as while paused.
  const std::optional<StepWork>& step_work() const { return work_; }
  /// Whether the user wants the artificial load of this step cut short.
  bool load_is_cut();
  /// After a step and its load: sends its escapes, and records it.
  void send_events();
  /// Adds what the world did to a step's sample, and sends that.
  void send_sample(StepSample& sample);

  /// The world as it is now, stamped like the last snapshot that was published.
  Snapshot current() const;
  /// The hand-off is new, and starts with `current`.
  void note_new_handoff() { changing_ = false; }
  Simulation& simulation() { return simulation_; }
  const Simulation& simulation() const { return simulation_; }
  const Settings& settings() const { return settings_; }
  Progress progress() const;

 private:
  void apply(const Command& command, Time now);
  void set_paused(bool paused, Time now);
  void drop_backlog(Time now);
  void break_down(const std::string& why);
  void begin_change();
  std::optional<Time> current_since(Time ends_at) const;
  void follow_drift();
  TurnEnds turn_ends() const;
  /// Whether it is on a thread that steps without regard to frames.
  bool has_own_beat() const { return simulator_stop_ && !settings_.has_game_thread(); }
  bool quitting();

  Settings& settings_;
  const Settings& frame_settings_;
  Viewer& viewer_;
  Timestep& timestep_;
  Handoff& handoff_;
  Channels& channels_;
  Interruption& interruption_;
  Clock& clock_;

  std::optional<std::stop_token> simulator_stop_;  ///< none while the main thread has the world
  std::optional<std::int64_t> step_limit_;
  Simulation simulation_;
  FoamDriver foam_;
  bool recording_ = false;
  Time origin_{};
  bool last_step_shown_ = false;  ///< the main thread's

  std::span<const Message> unread_;
  bool had_messages_ = false;
  int load_cuts_ = 0;              ///< when the messages were last read
  Time input_read_ = Time::min();  ///< likewise
  bool loop_plans_steps_ = false;  ///< it steps without asking the timestep
  bool step_once_ = false;
  bool changing_ = false;  ///< between the hand-off's `begin_step` and its `end_publish`
  Stamper stamper_;
  Stamp& stamp_ = stamper_.stamp;

  // Of the last step.
  Seconds length_{};
  std::optional<StepWork> work_;
  FoamDriver::Turn foam_turn_;
  Motion motion_;
  SolverError error_;
  WatchQuantities watched_;

  /// How far the last snapshot had come on both clocks. None while paused.
  std::optional<std::pair<Time, Seconds>> reached_;
  Seconds drift_{};

  Progress notices_;  ///< only its counts of steps that need a notice
  bool just_resumed_ = false;
  std::optional<Time> resumed_from_;
};

}  // namespace looplab::detail
