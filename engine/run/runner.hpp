// One run of the sandbox. It puts a loop, the sandbox's Game, load, meter and recorder together,
// and changes loops when the settings say so. The loops themselves are in engine/loop.
// It belongs to the thread that made it, the "main thread"; several can exist at once.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/display/swapchain.hpp"
#include "engine/load/interruption.hpp"
#include "engine/loop/handoff/handoff.hpp"
#include "engine/loop/loop.hpp"
#include "engine/metrics/meter.hpp"
#include "engine/recording/recording.hpp"
#include "engine/sim/quantity.hpp"
#include "engine/tick/tick_scheduler.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

class Arena;

/// When a run ends: at whichever comes first. With neither, it goes on.
struct RunLimits {
  std::optional<Duration> duration;
  std::optional<std::int64_t> steps;
  Duration warmup{};  ///< left out of the summary; `duration` starts after it

  bool any() const { return duration || steps; }
};

class Runner {
 public:
  /// `settings.clock` chooses the clock, and cannot change later. `ask_user` is called on this
  /// thread during long work, from this constructor on, and can cut that work short.
  Runner(std::shared_ptr<const Scene> scene, const Settings& settings, RunLimits limits = {},
         AskUser ask_user = {});
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  // Before the first frame, a program can bring parts of its own. Each is measured like one of
  // ours, and reports name it "custom". Later, these throw `bad_value`.

  /// `stepping` says which thread the loop steps on. Without it, `settings.mode` must name a loop
  /// that steps likewise. A new loop is made for each change of mode or hand-off, and after
  /// `suspend`.
  void use_loop(MakeLoop make, std::optional<Stepping> stepping = {});
  template <std::derived_from<Loop> OwnLoop>
  void use_loop(std::optional<Stepping> stepping = {}) {
    use_loop([](const LoopParts& parts) { return std::make_unique<OwnLoop>(parts); }, stepping);
  }
  void use_policy(std::unique_ptr<Policy> policy);
  /// Like ours, it is used in multi mode while the world is not paused.
  void use_handoff(MakeHandoff make);
  /// `ticker` has a `tick(Arena&, Seconds)`, and lasts across resets. A recording does not hold it,
  /// so a run that it changes will not replay.
  template <class Ticker>
  void add_tick(Ticker ticker, const TickSpec& spec) {
    const auto kept = std::make_shared<Ticker>(std::move(ticker));
    keep_tick(kept, ticks_to_add_to().add(*kept, spec));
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
  bool suspended() const;

  /// How long the step that the simulator is in has taken so far; 0 between steps.
  Duration step_under_way() const;
  /// Without its artificial load. `never` until the scene has been stepped.
  Duration last_step_took() const;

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

  const std::shared_ptr<const Scene>& shared_scene() const;
  const Scene& scene() const;
  const Settings& settings() const;
  /// They differ while another mode or hand-off waits for a long step.
  Settings settings_in_effect() const;
  bool paused() const;
  /// Paused, with no command or single step still under way.
  bool at_rest();
  /// Why the world has just paused itself, once.
  std::optional<std::string> take_breakdown();
  /// Before the first frame: why the world cannot be stepped, if so.
  std::optional<std::string> refusal();
  /// Of the last frame. Valid until the next.
  const Picture& picture() const;
  /// When and how the last frame reaches the screen, unless the next one replaces it.
  const Showing& showing() const;
  Clock& clock();
  Meter& meter();
  const Meter& meter() const;

 private:
  struct Parts;

  TickScheduler<Arena>& ticks_to_add_to();
  void keep_tick(std::shared_ptr<void> ticker, Tick handle);

  std::unique_ptr<Parts> parts_;
};

}  // namespace looplab
