// The game loop. Start reading at Runner::frame.
// It belongs to the thread that made it, the "main thread"; several can exist at once.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/loop/frame_limiter.hpp"
#include "engine/loop/load.hpp"
#include "engine/loop/picture_audit.hpp"
#include "engine/loop/run_limits.hpp"
#include "engine/loop/simulator_thread.hpp"
#include "engine/loop/threaded_smoothing.hpp"
#include "engine/metrics/meter.hpp"
#include "engine/metrics/summary.hpp"

namespace looplab {

/// Where frames go. This base class is the display of a run with no window.
class Display {
 public:
  virtual ~Display() = default;

  /// Runner::picture is still what the user has been looking at.
  virtual void read_input() {}
  virtual void draw(const Picture& /*picture*/) {}
  virtual void present() {}
  /// The time from one refresh to the next, if `present` waits for them. Otherwise 0.
  virtual Duration refresh_period() const { return {}; }
};

class Runner {
 public:
  /// `settings.clock` chooses the clock, and cannot change later. `ask_user` is called on this
  /// thread during long work, from this constructor on, and can cut that work short.
  Runner(std::shared_ptr<const Scene> scene, const Settings& settings, RunLimits limits = {},
         AskUser ask_user = {});
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { channels_.quitting = true; }

  /// One turn of the main loop. The first call shows the world as loaded, and starts the clock.
  void frame(Display& display);
  /// With no window. Nobody could resume a world that paused itself, so this throws `not_finite`.
  void frame();

  /// Runs frames with no window until `time`, or until `done`.
  void advance_to(Time time);

  bool done() const;

  /// Between frames: stops the simulator and the run's clock until the next frame.
  void suspend();

  /// Stops the simulator and sums up. No frame may follow.
  Summary finish();

  // These may be called between frames, or from the display. Those that return false were refused
  // because the simulator is too far behind with its messages; settings are never refused.
  void configure(const Settings& settings);
  void set_paused(bool paused);
  [[nodiscard]] bool post(const Command& command);
  /// Pauses first, if need be.
  [[nodiscard]] bool step_once();

  /// Before the first frame. `take` gets all that a replay needs, on the main thread.
  void record(std::function<void(const Recorded&)> take);

  const std::shared_ptr<const Scene>& shared_scene() const { return scene_; }
  const Scene& scene() const { return *scene_; }
  const Settings& settings() const { return settings_; }
  bool paused() const { return paused_; }
  /// Paused, with no command or single step still under way.
  bool at_rest() { return paused_ && (!simulator_ || channels_.messages.receiver_is_idle()); }
  /// Why the world has just paused itself, once.
  std::optional<std::string> take_breakdown() { return std::exchange(breakdown_, {}); }
  /// Before the first frame: why the world cannot be stepped, if so.
  std::optional<std::string> refusal() { return stepper_.refusal(); }
  /// Of the last frame. Valid until the next.
  const Picture& picture() const { return picture_; }
  Clock& clock() { return *clock_; }
  Meter& meter() { return meter_; }
  const Meter& meter() const { return meter_; }

 private:
  void first_frame(Display& display);
  void read_input(Display& display, Time now);
  void show(Display& display, Time begin, FrameSample& sample);
  Picture choose_picture(const Display& display, Time begin, std::span<const Snapshot> received);
  void measure(FrameSample& sample);
  void end_warmup();
  void collect_events();
  void send_changes();
  void arrange_threads();
  void stop_simulator();

  std::shared_ptr<const Scene> scene_;
  Settings settings_;
  RunLimits limits_;
  std::unique_ptr<Clock> clock_;
  Channels channels_;
  Interruption interruption_;
  Stepper stepper_;
  Snapshot handed_over_;  ///< the world when the hand-off was made
  std::unique_ptr<Handoff> handoff_;

  HandoffKind handoff_kind_ = HandoffKind::latest;
  std::function<void(const Recorded&)> recorder_;

  SampleRing<Span> spans_{64};
  Probe probe_;
  FrameLoad load_;
  FrameLimiter limiter_;
  Picture picture_;
  ThreadedSmoothing smoothing_;
  PictureAudit audit_;
  std::vector<AdoptedEdit> unseen_edits_;
  Meter meter_;

  bool paused_ = false;
  Settings settings_sent_;
  std::optional<bool> paused_sent_ = false;  ///< none if the stepper has changed it since
  std::optional<std::string> breakdown_;
  bool started_ = false;
  bool last_step_shown_ = false;
  std::int64_t frames_ = 0;
  std::optional<Time> measured_from_;  ///< none until the warm-up is over
  std::optional<Time> suspended_at_;
  Time last_present_{};
  Duration cpu_at_present_{};

  std::optional<SimulatorThread> simulator_;  // last, so that it stops first
};

}  // namespace looplab
