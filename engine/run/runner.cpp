#include "engine/run/runner.hpp"

#include "engine/core/error.hpp"
#include "engine/loop/handoff/make_handoff.hpp"
#include "engine/run/first_frame.hpp"
#include "engine/run/frame_ledger.hpp"
#include "engine/run/loop_switch.hpp"
#include "engine/run/remote.hpp"
#include "engine/run/sandbox.hpp"
#include "engine/time/real_clock.hpp"
#include "engine/time/virtual_clock.hpp"

namespace looplab {
namespace {

std::unique_ptr<Clock> make_clock(ClockKind kind) {
  if (kind == ClockKind::modelled) return std::make_unique<VirtualClock>();
  return std::make_unique<RealClock>();
}

/// All that a loop and its hand-off are made for. To change any of it is to make new ones.
struct LoopChoice {
  Mode mode{};
  Stepping stepping{};
  int cores = 1;
  std::optional<HandoffKind> handoff;  ///< none for the program's own

  friend bool operator==(const LoopChoice&, const LoopChoice&) = default;
};

}  // namespace

/// The `remote` carries the user's wishes to the `sandbox`, a `loop` drives that, and the `ledger`
/// measures it. What is left to do here is to start, change and stop the loop.
struct Runner::Parts {
  Parts(std::shared_ptr<const Scene> scene, const Settings& first, RunLimits its_limits,
        AskUser ask_user)
      : limits(its_limits),
        clock(make_clock(first.clock)),
        interruption(*clock, std::move(ask_user)),
        remote(std::move(scene), first, channels,
               [this] { return ledger.holding() && !has_simulator(); }) {
    replace_handoff();
  }
  ~Parts() { channels.quitting = true; }

  void require_not_started(std::string_view function) const;
  void first_frame(Display& display);
  bool after_input();
  void after_present(FrameSample& frame);
  void set_display_options();
  void collect_from_world();

  bool has_simulator() const { return running.stepping == Stepping::simulator; }
  LoopChoice wanted() const;
  Settings settings_in_effect() const;
  void replace_handoff();
  void start_loop();
  bool simulator_has_stopped();
  void change_loop();
  void unblock_simulator();
  void end_frames(Time asked);
  void resume();

  RunLimits limits;
  std::unique_ptr<Clock> clock;
  Channels channels{*clock};
  Interruption interruption;
  detail::Remote remote;
  const Settings& settings = remote.settings();
  DisplayPacer pacer{*clock, detail::display_options_of(settings)};
  detail::Sandbox sandbox{
      remote.scene(), settings, limits.steps, *clock,
      pacer,          channels, interruption, [this](FrameSample& frame) { after_present(frame); }};
  detail::FrameLedger ledger{settings,      sandbox.world().simulation().census(),
                             limits.warmup, sandbox.viewer(),
                             pacer,         channels};

  // The program's own.
  MakeLoop own_loop;
  MakeHandoff own_handoff;
  bool has_own_policy = false;
  std::vector<std::pair<std::shared_ptr<void>, Tick>> own_ticks;
  std::function<void(const Recorded&)> recorder;

  bool started = false;
  std::optional<Time> suspended_at;
  LoopChoice running;
  bool stopping = false;             ///< its simulator will end after the step that it is in
  bool simulator_has_phase = false;  ///< its steps have been moved off the frames' beat
  // Last, so that its thread stops first.
  detail::LoopSwitch loop{sandbox.loop_parts(), [this] { return after_input(); },
                          [this] { change_loop(); }};
};

// A frame

void Runner::frame(Display& display) {
  Parts& run = *parts_;
  run.sandbox.viewer().set_display(display);
  if (!run.started) {
    run.first_frame(display);
    return;
  }
  if (run.suspended_at) run.resume();
  run.set_display_options();
  run.loop.frame();
}

// An interval needs two presents, so the first frame is not measured: its present is time 0.
// That also keeps a window's start-up costs out of the figures.
void Runner::Parts::first_frame(Display& display) {
  display.read_input();
  const int bodies = ledger.meter().census().bodies;
  const Time begin = clock->now();
  interruption.begin_frame();
  sandbox.loaded().update_alone(bodies);
  set_display_options();
  const auto usual = detail::usual_start(settings, pacer.options, clock->now() - begin, bodies);
  display.draw(sandbox.viewer().picture());
  display.present();

  clock->set_now({});
  started = true;
  pacer.restart(usual.frame_began);
  sandbox.timed().restart_frame_timing();
  sandbox.timed().follow_on_from(usual.frame_began, usual.steps_ended);
  sandbox.world().start(usual.origin);
  ledger.start(usual.origin);
  remote.send_changes();
  replace_handoff();
  simulator_has_phase = has_simulator();
  if (has_simulator()) sandbox.viewer().smooth_from_start();
  start_loop();
}

/// False if the rest of the frame needs another loop.
bool Runner::Parts::after_input() {
  remote.send_input(clock->now(), sandbox.timed().input_read_at());
  set_display_options();

  // What a delta filter knows of the display.
  const Duration real = sandbox.viewer().display().refresh_period();
  const bool only_real = settings.display_hz == 0 && real > Duration::zero();
  channels.refresh_hz = only_real ? 1 / to_seconds(real) : settings.display_hz;
  channels.shown_interval = pacer.shown_interval().value_or(never);

  ledger.set_conditions(settings_in_effect(), remote.paused());
  return running == wanted() && !stopping;
}

void Runner::Parts::after_present(FrameSample& frame) {
  ledger.add(frame, detail::view_options_of(settings));
  collect_from_world();
}

void Runner::Parts::set_display_options() {
  pacer.options = detail::display_options_of(settings);
  if (const auto captured = sandbox.loaded().captured_frame()) {
    pacer.options.submission = captured->processor.render;
    pacer.options.gpu = captured->gpu;
  }
}

void Runner::Parts::collect_from_world() {
  channels.recorded.drain([this](const Recorded& event) { recorder(event); });
  remote.collect_failures();
}

void Runner::frame() {
  Display none;
  frame(none);
  if (const auto why = take_breakdown()) throw Error(ErrorCode::not_finite, *why);
}

void Runner::advance_to(Time time) {
  while (!done() && (!parts_->started || parts_->ledger.last_present() < time)) frame();
}

bool Runner::done() const {
  const std::optional<Duration>& duration = parts_->limits.duration;
  return parts_->sandbox.world().has_shown_last_step() ||
         (duration && parts_->ledger.measured() >= duration);
}

// Changing the loop

LoopChoice Runner::Parts::wanted() const {
  LoopChoice choice{settings.mode, settings.loop().stepping,
                    settings.loop().has_workers ? settings.job_cores() : 1, HandoffKind::latest};
  // Only a simulator has a choice of hand-off, and a paused world should hold still under any.
  if (settings.has_simulator() && !remote.paused())
    choice.handoff = own_handoff ? std::nullopt : std::optional(settings.handoff);
  return choice;
}

Settings Runner::Parts::settings_in_effect() const {
  Settings in_effect = settings;
  // A program's own loop may plan its steps by itself.
  in_effect.custom = {.loop = own_loop != nullptr,
                      .policy = own_loop || has_own_policy,
                      .handoff = own_handoff != nullptr};
  if (!stopping) return in_effect;
  in_effect.mode = running.mode;
  if (!remote.paused()) in_effect.handoff = running.handoff.value_or(settings.handoff);
  return in_effect;
}

void Runner::Parts::replace_handoff() {
  running = wanted();
  sandbox.replace_handoff([this](const Snapshot& first, Clock& on) {
    return running.handoff ? make_handoff(*running.handoff, first, on) : own_handoff(first, on);
  });
}

void Runner::Parts::start_loop() {
  stopping = false;
  if (has_simulator() && !std::exchange(simulator_has_phase, true))
    sandbox.loop_parts().timestep.delay(from_seconds(detail::simulator_phase / settings.hz));
  const auto ours = [this](const LoopParts& parts) {
    return settings.loop().make(parts, running.cores);
  };
  loop.start(own_loop ? own_loop : ours, running.stepping != Stepping::in_frame);
}

// Only the first call waits, for as long as it takes to cut a step's artificial load short. On the
// virtual clock, no frame could run during a step anyway.
bool Runner::Parts::simulator_has_stopped() {
  if (clock->is_modelled()) return true;
  if (!loop.stop_by(clock->now()) && !stopping) channels.messages.wake();
  stopping = !loop.stop_by(clock->now() + (stopping ? 0 : 2) * Interruption::period);
  return !stopping;
}

// The old loop stops at a step boundary, and the new one goes on with the same world. Until then,
// the old one goes on drawing.
void Runner::Parts::change_loop() {
  sandbox.timed().time_as_input([this] {
    if (!simulator_has_stopped()) return;
    loop.stop();
    replace_handoff();
    start_loop();
  });
  ledger.set_conditions(settings_in_effect(), remote.paused());
}

// Going without frames

// Of the hand-offs, only this one would stop the simulator for want of a reader.
void Runner::Parts::unblock_simulator() {
  if (running.handoff == HandoffKind::queue) sandbox.viewer().skip_snapshots();
}

void Runner::hold() {
  if (suspended()) return;
  Parts& run = *parts_;
  run.ledger.hold(run.clock->now());
  run.interruption.cut_load();
  run.remote.send_changes();
  run.unblock_simulator();
}

void Runner::suspend() {
  if (suspended()) return;
  Parts& run = *parts_;
  const Time asked = run.clock->now();
  run.loop.stop();
  run.stopping = false;
  run.suspended_at = run.clock->now();
  run.end_frames(asked);
}

bool Runner::try_suspend() {
  if (suspended()) return true;
  Parts& run = *parts_;
  const Time asked = run.clock->now();
  if (run.simulator_has_stopped()) {
    run.loop.stop();
    run.suspended_at = run.clock->now();
  } else {
    run.unblock_simulator();
  }
  run.end_frames(asked);
  return suspended();
}

// Waiting for the simulator to end its step must not count as a slow frame.
void Runner::Parts::end_frames(Time asked) {
  ledger.end_frames(stopping || clock->now() - asked > std::chrono::milliseconds(1));
  collect_from_world();
}

void Runner::Parts::resume() {
  clock->set_now(*std::exchange(suspended_at, {}));
  sandbox.timed().restart_frame_timing();
  // Stopping a thread closes its hand-off, which matters to any but `latest`.
  if (has_simulator() || running != wanted()) replace_handoff();
  start_loop();
}

Summary Runner::finish() {
  Parts& run = *parts_;
  run.channels.quitting = true;
  run.loop.stop();
  run.sandbox.viewer().catch_up();
  run.ledger.finish();
  run.collect_from_world();

  detail::SandboxGame& world = run.sandbox.world();
  world.end(meter().latest());
  Summary summary = run.ledger.sum_up(world.progress(), world.simulation().census());
  summary.scene = scene().name;
  summary.settings = settings_in_effect();
  summary.state_hash = world.simulation().state_hash();
  return summary;
}

// Before the first frame

Runner::Runner(std::shared_ptr<const Scene> scene, const Settings& settings, RunLimits limits,
               AskUser ask_user)
    : parts_(std::make_unique<Parts>(std::move(scene), settings, limits, std::move(ask_user))) {}

Runner::~Runner() = default;

void Runner::Parts::require_not_started(std::string_view function) const {
  if (!started) return;
  throw Error(ErrorCode::bad_value,
              "Runner::" + std::string(function) + " must be called before the first frame");
}

void Runner::use_loop(MakeLoop make, std::optional<Stepping> stepping) {
  parts_->require_not_started("use_loop");
  parts_->own_loop = std::move(make);
  if (!stepping) return;
  const auto alike = std::ranges::find(loop_kinds(), *stepping, &LoopKind::stepping);
  parts_->remote.fix_mode(static_cast<Mode>(alike - loop_kinds().begin()));
}

void Runner::use_policy(std::unique_ptr<Policy> policy) {
  parts_->require_not_started("use_policy");
  parts_->has_own_policy = policy != nullptr;
  parts_->sandbox.use_policy(std::move(policy));
}

void Runner::use_handoff(MakeHandoff make) {
  parts_->require_not_started("use_handoff");
  parts_->own_handoff = std::move(make);
}

TickScheduler<Arena>& Runner::ticks_to_add_to() {
  parts_->require_not_started("add_tick");
  return parts_->sandbox.world().simulation().ticks();
}

void Runner::keep_tick(std::shared_ptr<void> ticker, Tick handle) {
  parts_->own_ticks.emplace_back(std::move(ticker), std::move(handle));
}

void Runner::record(std::function<void(const Recorded&)> take) {
  parts_->recorder = std::move(take);
  parts_->sandbox.world().start_recording();
}

// What the parts answer

Duration Runner::step_under_way() const {
  const Time began = parts_->channels.step_began;
  return began == never ? Duration() : parts_->clock->now() - began;
}

bool Runner::at_rest() {
  const bool simulating = !suspended() && parts_->has_simulator();
  return paused() && (!simulating || parts_->channels.messages.receiver_is_idle());
}

bool Runner::suspended() const { return !parts_->started || parts_->suspended_at; }
Duration Runner::last_step_took() const { return parts_->channels.last_step_took; }
void Runner::configure(const Settings& settings) { parts_->remote.configure(settings); }
void Runner::set_paused(bool paused) { parts_->remote.set_paused(paused); }
bool Runner::post(const Command& command) { return parts_->remote.post(command); }
bool Runner::step_once() { return parts_->remote.step_once(); }
void Runner::press(InputChange change) { parts_->remote.press(change); }
std::uint32_t Runner::watch(std::vector<Quantity> quantities) {
  return parts_->remote.watch(std::move(quantities));
}
void Runner::collect_escapes() { parts_->ledger.collect_escapes(); }
const std::shared_ptr<const Scene>& Runner::shared_scene() const { return parts_->remote.scene(); }
const Scene& Runner::scene() const { return *shared_scene(); }
const Settings& Runner::settings() const { return parts_->settings; }
Settings Runner::settings_in_effect() const { return parts_->settings_in_effect(); }
bool Runner::paused() const { return parts_->remote.paused(); }
std::optional<std::string> Runner::take_breakdown() { return parts_->remote.take_breakdown(); }
std::optional<std::string> Runner::refusal() {
  return parts_->sandbox.world().simulation().refusal();
}
const Picture& Runner::picture() const { return parts_->sandbox.viewer().picture(); }
const Showing& Runner::showing() const { return parts_->ledger.showing(); }
Clock& Runner::clock() { return *parts_->clock; }
Meter& Runner::meter() { return parts_->ledger.meter(); }
const Meter& Runner::meter() const { return parts_->ledger.meter(); }

}  // namespace looplab
