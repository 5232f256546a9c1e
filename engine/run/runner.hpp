// One run of the sandbox. It puts a loop, the sandbox's Game, load, meter and recorder together,
// and changes loops when the settings say so. The loops themselves are in engine/loop.
// It belongs to the thread that made it, the "main thread"; several can exist at once.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/metrics/meter.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/run/display.hpp"
#include "engine/run/frame_ledger.hpp"
#include "engine/run/input_feed.hpp"
#include "engine/run/loop_switch.hpp"
#include "engine/run/run_limits.hpp"
#include "engine/run/wrapped_sandbox.hpp"

namespace looplab {

class Runner {
 public:
  /// `settings.clock` chooses the clock, and cannot change later. `ask_user` is called on this
  /// thread during long work, from this constructor on, and can cut that work short.
  Runner(std::shared_ptr<const Scene> scene, const Settings& settings, RunLimits limits = {},
         AskUser ask_user = {});
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { channels_.quitting = true; }

  // Before the first frame, a program can bring parts of its own. Each is measured like one of
  // ours, and reports name it "custom". Later, these throw `bad_value`.

  /// Set `settings.mode` to `multi` if the loop steps on a WorldThread, to `pipelined` if on
  /// a GameThread, and otherwise to `single`. A
  /// new loop is made for each change of mode or hand-off, and after `suspend`.
  void use_loop(MakeLoop make);
  template <std::derived_from<Loop> OwnLoop>
  void use_loop() {
    use_loop([](const LoopParts& parts) { return std::make_unique<OwnLoop>(parts); });
  }
  void use_policy(std::unique_ptr<Policy> policy);
  /// Like ours, it is used in multi mode while the world is not paused.
  void use_handoff(MakeHandoff make);
  /// `ticker` has a `tick(Arena&, Seconds)`, and lasts across resets. A recording does not hold it,
  /// so a run that it changes will not replay.
  template <class Ticker>
  void add_tick(Ticker ticker, const TickSpec& spec) {
    require_not_started("add_tick");
    const auto kept = std::make_shared<Ticker>(std::move(ticker));
    own_ticks_.push_back({kept, parts_.sandbox.simulation().ticks().add(*kept, spec)});
  }

  /// One frame of the loop. The first call shows the world as loaded, and starts the clock.
  void frame(Display& display);
  /// With no window. Nobody could resume a world that paused itself, so this throws `not_finite`.
  void frame();

  /// Runs frames with no window until `time`, or until `done`.
  void advance_to(Time time);

  bool done() const;

  /// Between frames: stops the simulator and the run's clock until the next frame.
  void suspend();
  /// Likewise, but false if the simulator is in a long step, which nothing can cut short. It then
  /// stops after that step. Call this again, or go on with frames.
  bool try_suspend();
  bool suspended() const { return !started_ || suspended_at_; }

  /// How long the step that the simulator is in has taken so far; 0 between steps.
  Duration step_under_way() const;
  /// Without its artificial load. `never` until the scene has been stepped.
  Duration last_step_took() const { return channels_.last_step_took; }

  /// From the display, while the system keeps this thread from finishing the frame, as Windows does
  /// while a title bar is dragged. Call it at the start, at the end and often in between. That
  /// frame and the next are not measured. A simulator carries on; in the other loops, the world is
  /// paused meanwhile.
  void hold();

  /// Stops the simulator and sums up. No frame may follow.
  Summary finish();

  // These may be called between frames, or from the display. Those that return false were refused
  // because the simulator is too far behind with its messages; settings are never refused.
  void configure(const Settings& settings);
  void set_paused(bool paused);
  [[nodiscard]] bool post(const Command& command);
  /// Pauses first, if need be.
  [[nodiscard]] bool step_once();

  /// The player has pressed, moved or released an input. The next frame to read its input passes
  /// that on, with all else that has changed since the last. Throws `bad_value` for no input.
  void press(InputChange change);
  /// Each step's sample will have these, once it also has the request that this returns.
  std::uint32_t watch(std::vector<Quantity> quantities);

  /// Passes escapes to the meter now, and not after the present. A display that calls this as it
  /// draws knows of every body that its picture has lost.
  void collect_escapes();

  /// Before the first frame. `take` gets all that a replay needs, on the main thread.
  void record(std::function<void(const Recorded&)> take);

  const std::shared_ptr<const Scene>& shared_scene() const { return scene_; }
  const Scene& scene() const { return *scene_; }
  const Settings& settings() const { return settings_; }
  /// They differ while another mode or hand-off waits for a long step.
  Settings settings_in_effect() const;
  bool paused() const { return paused_; }
  /// Paused, with no command or single step still under way.
  bool at_rest() {
    const bool has_simulator = started_ && !suspended_at_ && mode_ == Mode::multi;
    return paused_ && (!has_simulator || channels_.messages.receiver_is_idle());
  }
  /// Why the world has just paused itself, once.
  std::optional<std::string> take_breakdown() { return std::exchange(breakdown_, {}); }
  /// Before the first frame: why the world cannot be stepped, if so.
  std::optional<std::string> refusal() { return parts_.sandbox.simulation().refusal(); }
  /// Of the last frame. Valid until the next.
  const Picture& picture() const { return parts_.viewer.picture(); }
  /// When and how the last frame reaches the screen, unless the next one replaces it.
  const Showing& showing() const { return showing_; }
  Clock& clock() { return *clock_; }
  Meter& meter() { return meter_; }
  const Meter& meter() const { return meter_; }

 private:
  /// Which frame was held: this one, the last, or the one before that.
  enum class Hold { none, now, last_frame, two_frames_ago };

  struct OwnTick {
    std::shared_ptr<void> ticker;
    Tick handle;
  };

  void require_not_started(std::string_view function) const;
  void first_frame(Display& display);
  void end_frames(Time asked);
  void resume();
  bool after_input();
  bool loop_fits_settings() const;
  HandoffKind wanted_handoff() const;
  bool simulator_has_stopped();
  void change_loop();
  void replace_handoff();
  void start_loop();
  void measure(FrameSample& sample);
  void follow_to_screen(FrameSample& sample);
  void stop_waiting_for_next_frame();
  void set_display_options();
  void tell_filters();
  void leave_out(const FrameSample& frame);
  void end_warmup();
  void collect_events();
  void send_changes();
  Settings reported_settings() const;

  std::shared_ptr<const Scene> scene_;
  Settings settings_;
  RunLimits limits_;
  std::unique_ptr<Clock> clock_;
  Channels channels_;
  Interruption interruption_;
  std::unique_ptr<Handoff> handoff_;
  detail::WrappedSandbox parts_;
  DisplayPacer display_pacer_;
  detail::TimedPacer pacer_{display_pacer_, parts_.calls, parts_.frame_probe};
  Meter meter_;
  std::function<void(const Recorded&)> recorder_;
  detail::FrameLedger ledger_{meter_, channels_};
  Showing showing_;

  MakeLoop own_loop_;
  MakeHandoff own_handoff_;
  bool has_own_policy_ = false;
  std::vector<OwnTick> own_ticks_;

  // What the running loop was made for.
  Mode mode_ = Mode::single;
  HandoffKind handoff_kind_ = HandoffKind::latest;
  int cores_ = 0;
  bool stopping_ = false;  ///< its simulator will end after the step that it is in

  detail::InputFeed input_;
  std::uint32_t watch_requests_ = 0;

  bool paused_ = false;
  Settings settings_sent_;
  std::optional<bool> paused_sent_ = false;  ///< none if the world has changed it since
  std::optional<std::string> breakdown_;
  bool input_was_paused_ = false;  ///< in this frame
  bool started_ = false;
  std::optional<Time> measured_from_;  ///< none until the warm-up is over
  std::optional<Time> suspended_at_;
  Hold hold_ = Hold::none;
  Time last_present_{};
  Time last_input_read_{};
  bool simulator_has_phase_ = false;  ///< its steps have been moved off the frames' beat
  Duration changing_loop_took_{};     ///< in this frame

  detail::LoopSwitch loop_;  // last, so that its thread stops first
};

}  // namespace looplab
