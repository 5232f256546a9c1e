#include "engine/loop/runner.hpp"

#include "engine/core/error.hpp"
#include "engine/settings/setting.hpp"
#include "engine/time/real_clock.hpp"
#include "engine/time/virtual_clock.hpp"

namespace looplab {
namespace {

std::unique_ptr<Clock> make_clock(ClockKind kind) {
  if (kind == ClockKind::modelled) return std::make_unique<VirtualClock>();
  return std::make_unique<RealClock>();
}

bool has_less_load(const Settings& now, const Settings& before) {
  return std::ranges::any_of(all_settings(), [&](const Setting& setting) {
    return setting.is_load && setting.affects != Affects::frames &&
           setting.get(now) < setting.get(before);
  });
}

/// How long before its present a steady frame would have begun, if its load takes `load`.
Duration usual_frame_work(const Settings& settings, Duration load, int bodies) {
  if (settings.display_hz > 0) {
    const double refreshes = std::max(std::ceil(to_seconds(load) * settings.display_hz), 1.0);
    return from_seconds(refreshes / settings.display_hz);
  }
  if (settings.mode == Mode::multi || settings.fps == 0) return load;
  const double steps = settings.steps_once_a_frame() ? 1 : std::ceil(settings.hz / settings.fps);
  const Duration with_steps = load + to_duration(step_load(settings, bodies) * steps);
  return std::max(load, std::min(with_steps, from_seconds(1 / settings.fps)));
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
      stepper_(scene_, settings, limits.steps, *clock_, channels_, &interruption_),
      handed_over_(stepper_.current()),
      handoff_(make_handoff(HandoffKind::latest, handed_over_, *clock_)),
      probe_(*clock_, [this](const Span& span) { spans_.push(span); }),
      load_(*clock_, probe_, [this] { return interruption_.cuts_load(); }),
      picture_{&handed_over_},
      meter_(settings, stepper_.simulation().census()),
      settings_sent_(settings) {}

void Runner::frame(Display& display) {
  if (!started_) {
    first_frame(display);
    return;
  }
  if (suspended_at_) {
    clock_->set_now(*std::exchange(suspended_at_, {}));
    cpu_at_present_ = clock_->thread_cpu_time();
    arrange_threads();
  }
  FrameSample sample{.frame = ++frames_};
  {
    const auto timed = probe_.time(Stage::idle);
    sample.lateness = limiter_.wait(*clock_, settings_);
  }
  const Time begin = clock_->now();

  interruption_.begin_frame();
  read_input(display, begin);
  if (!paused_) sample.input_read = begin;
  load_.run(settings_);
  if (!simulator_) {
    // Single mode is these two lines. In multi mode, Stepper::run makes the same calls.
    stepper_.read_messages(begin, *handoff_);
    stepper_.take_turn(begin, *handoff_);
  }
  show(display, begin, sample);

  measure(sample);
}

void Runner::read_input(Display& display, Time now) {
  const auto timed = probe_.time(Stage::input);
  load_.on_device(settings_, [&] { display.read_input(); });
  send_changes();
  channels_.input_read.store(now, std::memory_order_release);  // after its messages
  arrange_threads();
  meter_.set_conditions(settings_, paused_);
}

void Runner::show(Display& display, Time begin, FrameSample& sample) {
  last_step_shown_ = channels_.step_limit_reached;
  const Time asked = clock_->now();
  const std::span<const Snapshot> received = handoff_->acquire_while([this] {
    if (interruption_.cuts_load()) ++channels_.load_cuts;
  });
  const Time acquired = clock_->now();
  last_step_shown_ = last_step_shown_ || received.back().step == limits_.steps;
  picture_ = choose_picture(display, begin, received);
  load_.on_device(settings_, [&] { display.draw(picture_); });
  const Time drawn = clock_->now();
  if (const auto lateness = limiter_.wait_for_refresh(*clock_, settings_))
    sample.lateness = lateness;
  const Time refreshed = clock_->now();
  display.present();
  sample.present = clock_->now();

  probe_.report(Stage::wait, asked, acquired);
  probe_.report(Stage::draw, acquired, drawn);
  if (settings_.display_hz > 0) probe_.report(Stage::idle, drawn, refreshed);
  probe_.report(Stage::present, refreshed, sample.present);
  sample.wait = acquired - asked;
  // With vsync, presenting is mostly waiting; without, it is where a software driver draws.
  sample.work =
      drawn - begin - sample.wait + (settings_.vsync ? Duration() : sample.present - refreshed);
  sample.interval = sample.present - std::exchange(last_present_, sample.present);
  audit_.assess(picture_, received, sample, settings_);
}

Picture Runner::choose_picture(const Display& display, Time begin,
                               std::span<const Snapshot> received) {
  // In single mode the steps were planned for the start of the frame, so that is the time to show.
  if (!simulator_) return picture_at(begin, received.back(), settings_.smoothing);
  const Time now = clock_->now();
  const Time shown =
      std::max(limiter_.next_refresh(now, settings_), last_present_ + display.refresh_period());
  return smoothing_.picture_for(now, shown, received, settings_);
}

// An interval needs two presents, so the first frame is not measured: its present is time 0.
// That also keeps a window's start-up costs out of the figures.
void Runner::first_frame(Display& display) {
  display.read_input();
  const Time begin = clock_->now();
  interruption_.begin_frame();
  load_.run(settings_);
  // It takes no step and its drawing is slow, so the frames that follow are timed from when a usual
  // one would have begun. Otherwise the first interval would stand out.
  const Time began = -usual_frame_work(settings_, clock_->now() - begin, meter_.census().bodies);
  display.draw(picture_);
  display.present();
  clock_->set_now({});
  while (spans_.front() != nullptr) spans_.pop();

  started_ = true;
  cpu_at_present_ = clock_->thread_cpu_time();
  limiter_ = FrameLimiter(began);
  // In single mode a turn's time is the start of its frame.
  stepper_.start(settings_.mode == Mode::single ? began : Time());
  handed_over_ = stepper_.current();
  handoff_ = make_handoff(handoff_kind_, handed_over_, *clock_);
  if (settings_.mode == Mode::multi) smoothing_.start_from(handed_over_);
  if (limits_.warmup == Duration::zero()) measured_from_ = Time();
  send_changes();
  arrange_threads();
}

// To switch mode or hand-off: stop at a step boundary, and go on with the same world.
void Runner::arrange_threads() {
  const bool multi = settings_.mode == Mode::multi;
  // One thread needs no hand-off, and a paused world should hold still whichever is chosen.
  const HandoffKind kind = multi && !paused_ ? settings_.handoff : HandoffKind::latest;
  if (multi == simulator_.has_value() && kind == handoff_kind_) return;
  stop_simulator();
  handed_over_ = stepper_.current();
  picture_ = {&handed_over_};
  if (!multi) smoothing_ = {};
  handoff_ = make_handoff(kind, handed_over_, *clock_);
  handoff_kind_ = kind;
  if (multi) simulator_.emplace(stepper_, *handoff_, *clock_, channels_);
}

void Runner::stop_simulator() {
  if (simulator_) simulator_->stop([this] { channels_.quitting = interruption_.quits(); });
  simulator_.reset();
  channels_.quitting = false;
}

void Runner::measure(FrameSample& sample) {
  const Duration cpu = clock_->thread_cpu_time();
  sample.cpu = cpu - std::exchange(cpu_at_present_, cpu);
  meter_.record(sample, channels_.steps);
  collect_events();

  channels_.adopted_edits.drain([this](const AdoptedEdit& edit) { unseen_edits_.push_back(edit); });
  std::erase_if(unseen_edits_, [&](const AdoptedEdit& edit) {
    if (edit.snapshot > sample.snapshot) return false;
    meter_.record(EditSample{sample.present, sample.present - edit.requested});
    return true;
  });
  if (!measured_from_ && sample.present >= limits_.warmup) end_warmup();
}

void Runner::end_warmup() {
  meter_.start_over();
  measured_from_ = meter_.latest();
}

void Runner::collect_events() {
  for (SampleRing<Span>* ring : {&spans_, &channels_.spans}) {
    for (; ring->front() != nullptr; ring->pop()) meter_.record(*ring->front());
  }
  channels_.escapes.drain([this](const Escape& escape) { meter_.record(escape); });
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
  stepper_.start_recording();
}

void Runner::suspend() {
  if (!started_ || suspended_at_) return;
  stop_simulator();
  suspended_at_ = clock_->now();
  collect_events();
}

Summary Runner::finish() {
  channels_.quitting = true;
  simulator_.reset();
  meter_.record(channels_.steps, never);
  collect_events();
  stepper_.end(meter_.latest());
  if (!measured_from_) end_warmup();
  Summary summary = meter_.sum_up(stepper_.progress(), stepper_.simulation().census());
  summary.scene = scene_->name;
  summary.settings = settings_;
  summary.state_hash = stepper_.simulation().state_hash();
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
  return last_step_shown_ || (measured_from_ && limits_.duration &&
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
  if (paused_ != paused_sent_ && channels_.messages.post(SetPaused{paused_})) {
    paused_sent_ = paused_;
  }
}

}  // namespace looplab
