#include "engine/run/runner.hpp"

#include "engine/core/error.hpp"
#include "engine/loop/jobs_loop.hpp"
#include "engine/loop/pipelined_loop.hpp"
#include "engine/loop/single_threaded_loop.hpp"
#include "engine/loop/threaded_loop.hpp"
#include "engine/run/first_frame.hpp"
#include "engine/settings/setting.hpp"
#include "engine/time/real_clock.hpp"
#include "engine/time/virtual_clock.hpp"

namespace looplab {
namespace {

/// A simulator's steps fall due this share of a step after the frames. If they fell due together,
/// the smallest delay would decide whether a frame sees a step, and so change the latency by a
/// whole frame. This is the golden section, which is far from every simple fraction.
constexpr double simulator_phase = 0.382;

std::unique_ptr<Clock> make_clock(ClockKind kind) {
  if (kind == ClockKind::modelled) return std::make_unique<VirtualClock>();
  return std::make_unique<RealClock>();
}

std::unique_ptr<Loop> make_loop(Mode mode, int cores, const LoopParts& parts) {
  if (mode == Mode::single) return std::make_unique<SingleThreadedLoop>(parts);
  if (mode == Mode::pipelined) return std::make_unique<PipelinedLoop>(parts);
  if (mode == Mode::jobs) return std::make_unique<JobsLoop>(parts, cores);
  return std::make_unique<ThreadedLoop>(parts);
}

bool has_less_load(const Settings& now, const Settings& before) {
  return std::ranges::any_of(all_settings(), [&](const Setting& setting) {
    return setting.is_load && setting.affects != Affects::frames &&
           setting.get(now) < setting.get(before);
  });
}

}  // namespace

Runner::Runner(std::shared_ptr<const Scene> scene, const Settings& settings, RunLimits limits,
               AskUser ask_user)
    : scene_(std::move(scene)),
      settings_(settings),
      limits_(limits),
      clock_(make_clock(settings.clock)),
      channels_(*clock_),
      interruption_(*clock_, std::move(ask_user)),
      parts_(scene_, settings_, limits.steps, *clock_, channels_, interruption_,
             [this](FrameSample& sample) { measure(sample); }),
      display_pacer_(*clock_, detail::display_options_of(settings)),
      meter_(settings, parts_.sandbox.simulation().census()),
      settings_sent_(settings),
      loop_(
          {parts_.game, parts_.timestep, pacer_, *clock_}, [this] { return after_input(); },
          [this] { change_loop(); }) {
  parts_.viewer.set_pacer(display_pacer_);
  replace_handoff();
}

void Runner::use_loop(MakeLoop make) {
  require_not_started("use_loop");
  own_loop_ = std::move(make);
}

void Runner::use_policy(std::unique_ptr<Policy> policy) {
  require_not_started("use_policy");
  has_own_policy_ = policy != nullptr;
  parts_.policy.replace_with(std::move(policy));
}

void Runner::use_handoff(MakeHandoff make) {
  require_not_started("use_handoff");
  own_handoff_ = std::move(make);
}

void Runner::require_not_started(std::string_view function) const {
  if (!started_) return;
  throw Error(ErrorCode::bad_value,
              "Runner::" + std::string(function) + " must be called before the first frame");
}

void Runner::frame(Display& display) {
  parts_.viewer.set_display(display);
  if (!started_) {
    first_frame(display);
    return;
  }
  if (suspended_at_) resume();
  set_display_options();
  loop_.frame();
}

// An interval needs two presents, so the first frame is not measured: its present is time 0.
// That also keeps a window's start-up costs out of the figures.
void Runner::first_frame(Display& display) {
  display.read_input();
  const Time begin = clock_->now();
  interruption_.begin_frame();
  parts_.loaded.update_alone(meter_.census().bodies);
  set_display_options();
  const Duration logic = clock_->now() - begin;
  const Time began =
      -detail::usual_frame_work(settings_, display_pacer_.options, logic, meter_.census().bodies);
  display.draw(picture());
  display.present();
  clock_->set_now({});
  while (parts_.frame_spans.front() != nullptr) parts_.frame_spans.pop();

  started_ = true;
  parts_.game.restart_frame_timing();
  display_pacer_ = DisplayPacer(*clock_, display_pacer_.options, began);
  // With no simulator, a turn's time is the start of its frame. Where a whole refresh would put an
  // accumulator on the very edge of a step, it starts with only the logic's time.
  const bool on_edge = settings_.display_hz > 0 && settings_.policy() == StepPolicy::accumulator &&
                       to_seconds(-began) * settings_.hz > 0.99;
  Time origin = on_edge ? -logic : began;
  simulator_has_phase_ = settings_.mode == Mode::multi;
  if (simulator_has_phase_) {
    origin = from_seconds((simulator_phase - 1) / settings_.hz);
    parts_.game.time_steps_from(origin);
  } else {
    parts_.game.time_steps_from(
        detail::usual_end_of_steps(settings_, origin, logic, meter_.census().bodies));
  }
  parts_.sandbox.start(origin);
  meter_.set_origin(origin);
  last_input_read_ = began;
  if (limits_.warmup == Duration::zero()) measured_from_ = Time();
  if (!measured_from_) meter_.begin_warmup();
  send_changes();
  replace_handoff();
  if (mode_ == Mode::multi) parts_.viewer.smooth_from_start();
  start_loop();
}

/// False if the rest of the frame needs another loop.
bool Runner::after_input() {
  send_changes();
  input_.add_taps(*scene_, paused_ ? 0 : settings_.taps, clock_->now());
  if (const ReadInput* reading = input_.unsent(); reading != nullptr && post(*reading))
    input_.sent();
  // After the messages from that input.
  channels_.input_read.store(parts_.game.input_read_at(), std::memory_order_release);
  set_display_options();
  tell_filters();
  meter_.set_conditions(settings_in_effect(), paused_);
  input_was_paused_ = paused_;
  return loop_fits_settings() && !stopping_;
}

void Runner::set_display_options() {
  DisplayOptions& options = display_pacer_.options;
  options = detail::display_options_of(settings_);
  if (const auto captured = parts_.loaded.captured_frame()) {
    options.submission = captured->processor.render;
    options.gpu = captured->gpu;
  }
}

void Runner::tell_filters() {
  const Duration real = parts_.viewer.real_refresh_period();
  const bool only_real = settings_.display_hz == 0 && real > Duration::zero();
  channels_.refresh_hz = only_real ? 1 / to_seconds(real) : settings_.display_hz;
  channels_.shown_interval = display_pacer_.shown_interval().value_or(never);
}

bool Runner::loop_fits_settings() const {
  return mode_ == settings_.mode && handoff_kind_ == wanted_handoff() &&
         (mode_ != Mode::jobs || cores_ == settings_.job_cores());
}

// Only a simulator has a choice of hand-off, and a paused world should hold still under any.
HandoffKind Runner::wanted_handoff() const {
  if (settings_.mode != Mode::multi || paused_) return HandoffKind::latest;
  return reported_settings().handoff;
}

// Only the first call waits, for as long as it takes to cut a step's artificial load short. On the
// virtual clock, no frame could run during a step anyway.
bool Runner::simulator_has_stopped() {
  if (settings_.clock != ClockKind::real) return true;
  if (!loop_.stop_by(clock_->now()) && !stopping_) channels_.messages.wake();
  stopping_ = !loop_.stop_by(clock_->now() + (stopping_ ? 0 : 2) * Interruption::period);
  return !stopping_;
}

// The old loop stops at a step boundary, and the new one goes on with the same world. Until then,
// the old one goes on drawing.
void Runner::change_loop() {
  const auto [begin, end] = parts_.calls.time(LoopCall::read_input, [this] {
    if (!simulator_has_stopped()) return;
    loop_.stop();
    replace_handoff();
    start_loop();
  });
  meter_.set_conditions(settings_in_effect(), paused_);
  parts_.frame_probe.report(Stage::input, begin, end);
  changing_loop_took_ = end - begin;
}

void Runner::replace_handoff() {
  mode_ = settings_.mode;
  cores_ = settings_.job_cores();
  handoff_kind_ = wanted_handoff();
  Snapshot world = parts_.sandbox.current();
  handoff_ = static_cast<int>(handoff_kind_) == custom_choice
                 ? own_handoff_(world, *clock_)
                 : make_handoff(handoff_kind_, world, *clock_);
  if (!handoff_) throw Error(ErrorCode::bad_value, "use_handoff's function made no hand-off");
  parts_.handoff.wrap(*handoff_);
  parts_.sandbox.note_new_handoff();
  parts_.viewer.restart_from(std::move(world), mode_ == Mode::multi);
}

void Runner::start_loop() {
  stopping_ = false;
  if (mode_ == Mode::multi && !std::exchange(simulator_has_phase_, true))
    parts_.timestep.delay(from_seconds(simulator_phase / settings_.hz));
  const auto ours = [this](const LoopParts& parts) { return make_loop(mode_, cores_, parts); };
  loop_.start(own_loop_ ? own_loop_ : ours, mode_ == Mode::multi || mode_ == Mode::pipelined);
}

Settings Runner::reported_settings() const {
  Settings reported = settings_;
  if (own_loop_) reported.mode = static_cast<Mode>(custom_choice);
  // A program's own loop may plan its steps by itself.
  if (own_loop_ || has_own_policy_) reported.step = static_cast<StepPolicy>(custom_choice);
  if (own_handoff_) reported.handoff = static_cast<HandoffKind>(custom_choice);
  return reported;
}

Settings Runner::settings_in_effect() const {
  Settings settings = reported_settings();
  if (!stopping_) return settings;
  if (!own_loop_) settings.mode = mode_;
  if (!paused_) settings.handoff = handoff_kind_;
  return settings;
}

void Runner::measure(FrameSample& sample) {
  last_present_ = sample.present;
  if (sample.input_read)
    sample.input_gap = *sample.input_read - std::exchange(last_input_read_, *sample.input_read);
  sample.cost = parts_.loaded.take_cost();
  follow_to_screen(sample);
  if (hold_ == Hold::now || hold_ == Hold::last_frame) {
    leave_out(sample);
    return;
  }
  sample.follows_hold = std::exchange(hold_, Hold::none) == Hold::two_frames_ago;
  sample.lateness = display_pacer_.take_lateness();
  if (input_was_paused_) sample.input_read.reset();
  sample.work += std::exchange(changing_loop_took_, {});
  // With vsync, presenting is mostly waiting; without, it is where a software driver draws.
  if (settings_.vsync) sample.work -= sample.calls[LoopCall::present];
  ledger_.add(sample, showing_.replaceable);
  collect_events();
  if (!measured_from_ && meter_.latest() >= limits_.warmup) end_warmup();
}

void Runner::follow_to_screen(FrameSample& sample) {
  const auto [flight, missed_deadline] = display_pacer_.note_present(sample.present);
  if (FrameSample* before = ledger_.waiting(); before != nullptr && flight.shown.replaces_last)
    parts_.viewer.discard(*before);
  ledger_.flush();

  showing_ = flight.shown;
  showing_.at = std::max(showing_.at, sample.present);  // a real present takes time too
  sample.until_shown = showing_.at - sample.present;
  sample.route = {
      .submitted = flight.submitted, .gpu_began = flight.gpu_began, .gpu_ended = flight.gpu_ended};
  sample.emulated_display = !display_pacer_.options.direct();
  sample.torn = showing_.tear.has_value();
  sample.missed_deadline = missed_deadline;
  parts_.viewer.describe(sample);
}

// The next frame will not come in the usual time, so the last one is shown.
void Runner::stop_waiting_for_next_frame() {
  display_pacer_.keep_last();
  ledger_.flush();
}

void Runner::hold() {
  if (suspended()) return;
  hold_ = Hold::now;
  stop_waiting_for_next_frame();
  interruption_.cut_load();
  send_changes();
  // Of the hand-offs, only this one would stop the simulator for want of a reader.
  if (handoff_kind_ == HandoffKind::queue) parts_.viewer.skip_snapshots();
  meter_.record_hold(channels_.steps, clock_->now());
  for (; channels_.spans.front() != nullptr; channels_.spans.pop())
    meter_.record(*channels_.spans.front());
}

// An interval needs two usual presents, so the frame after the held one is left out too.
void Runner::leave_out(const FrameSample& frame) {
  if (hold_ == Hold::now)
    display_pacer_ = DisplayPacer(*clock_, display_pacer_.options, frame.present);
  hold_ = hold_ == Hold::now ? Hold::last_frame : Hold::two_frames_ago;
  changing_loop_took_ = {};
  while (parts_.frame_spans.front() != nullptr) parts_.frame_spans.pop();
  meter_.record_hold(channels_.steps, frame.present);
  collect_events();
  ledger_.leave_out();
}

void Runner::end_warmup() {
  meter_.start_over();
  measured_from_ = meter_.latest();
}

void Runner::collect_escapes() {
  channels_.escapes.drain([this](const Escape& escape) { meter_.record(escape); });
}

void Runner::collect_events() {
  for (SampleRing<Span>* ring : {&parts_.frame_spans, &channels_.spans}) {
    for (; ring->front() != nullptr; ring->pop()) meter_.record(*ring->front());
  }
  collect_escapes();
  channels_.recorded.drain([this](const Recorded& event) { recorder_(event); });
  channels_.breakdowns.drain([this](std::string& why) {
    breakdown_ = std::move(why);
    // It is sent back like any pause, in case a resume is already on its way.
    paused_ = true;
    paused_sent_.reset();
    send_changes();
  });
  channels_.failures.drain([](const std::exception_ptr& e) { std::rethrow_exception(e); });
}

void Runner::record(std::function<void(const Recorded&)> take) {
  recorder_ = std::move(take);
  parts_.sandbox.start_recording();
}

void Runner::suspend() {
  if (suspended()) return;
  const Time asked = clock_->now();
  loop_.stop();
  stopping_ = false;
  suspended_at_ = clock_->now();
  end_frames(asked);
}

bool Runner::try_suspend() {
  if (suspended()) return true;
  const Time asked = clock_->now();
  if (simulator_has_stopped()) {
    loop_.stop();
    suspended_at_ = clock_->now();
  } else if (handoff_kind_ == HandoffKind::queue) {
    parts_.viewer.skip_snapshots();  // it may only be waiting for room
  }
  end_frames(asked);
  return suspended();
}

// Waiting for the simulator to end its step must not count as a slow frame.
void Runner::end_frames(Time asked) {
  const bool waited = stopping_ || clock_->now() - asked > std::chrono::milliseconds(1);
  if (waited && hold_ != Hold::now) hold_ = Hold::last_frame;
  stop_waiting_for_next_frame();
  collect_events();
}

Duration Runner::step_under_way() const {
  const Time began = channels_.step_began;
  return began == never ? Duration() : clock_->now() - began;
}

void Runner::resume() {
  clock_->set_now(*std::exchange(suspended_at_, {}));
  parts_.game.restart_frame_timing();
  // Stopping a thread closes its hand-off, which matters to any but `latest`.
  if (mode_ == Mode::multi || !loop_fits_settings()) replace_handoff();
  start_loop();
}

Summary Runner::finish() {
  channels_.quitting = true;
  loop_.stop();
  stop_waiting_for_next_frame();
  parts_.viewer.catch_up();
  meter_.record(channels_.steps, never);
  meter_.flush();
  collect_events();
  parts_.sandbox.end(meter_.latest());
  if (!measured_from_) end_warmup();
  Summary summary = meter_.sum_up(parts_.sandbox.progress(), parts_.sandbox.simulation().census());
  summary.scene = scene_->name;
  summary.settings = settings_in_effect();
  summary.state_hash = parts_.sandbox.simulation().state_hash();
  summary.lost_samples += channels_.steps.dropped() + channels_.spans.dropped();
  return summary;
}

void Runner::frame() {
  Display none;
  frame(none);
  if (const auto why = take_breakdown()) throw Error(ErrorCode::not_finite, *why);
}

void Runner::advance_to(Time time) {
  while (!done() && (!started_ || last_present_ < time)) frame();
}

bool Runner::done() const {
  return parts_.viewer.has_shown_last_step() ||
         (measured_from_ && limits_.duration &&
          last_present_ - *measured_from_ >= *limits_.duration);
}

void Runner::configure(const Settings& settings) {
  const ClockKind clock = settings_.clock;
  settings_ = settings;
  settings_.clock = clock;
  send_changes();
}

void Runner::set_paused(bool paused) {
  paused_ = paused;
  send_changes();
}

bool Runner::post(const Command& command) {
  if (const auto* change = std::get_if<Configure>(&command)) {
    configure(change->settings);
    return true;
  }
  if (const auto* load = std::get_if<LoadScene>(&command)) {
    LoadScene sent = *load;
    sent.settings.clock = settings_.clock;
    if (!channels_.messages.post(Command(sent))) return false;
    scene_ = sent.scene;
    settings_ = settings_sent_ = sent.settings;
    return true;
  }
  if (!channels_.messages.post(command)) return false;
  if (const auto* edit = std::get_if<EditScene>(&command)) scene_ = edit->scene;
  return true;
}

void Runner::press(InputChange change) {
  if (change.input >= input_names.size() || change.percent > 100)
    throw Error(ErrorCode::bad_value,
                "Runner::press needs one of input_names, and 0 to 100 percent");
  input_.add(change);
}

std::uint32_t Runner::watch(std::vector<Quantity> quantities) {
  channels_.watches.push({++watch_requests_, std::move(quantities)});
  return watch_requests_;
}

bool Runner::step_once() {
  set_paused(true);
  return paused_sent_ == true && channels_.messages.post(StepOnce{});
}

// Whatever a full mailbox refuses here is sent again in the next frame.
void Runner::send_changes() {
  if (settings_ != settings_sent_ && channels_.messages.post(Configure{settings_})) {
    if (has_less_load(settings_, settings_sent_)) ++channels_.load_cuts;
    settings_sent_ = settings_;
  }
  const bool stands_still = paused_ || (hold_ == Hold::now && mode_ != Mode::multi);
  if (stands_still != paused_sent_ && channels_.messages.post(SetPaused{stands_still})) {
    paused_sent_ = stands_still;
  }
}

}  // namespace looplab
