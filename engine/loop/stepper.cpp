#include "engine/loop/stepper.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/loop/load.hpp"

namespace looplab {

Stepper::Stepper(std::shared_ptr<const Scene> scene, const Settings& settings,
                 std::optional<std::int64_t> step_limit, Clock& clock, Channels& channels,
                 Interruption* interruption)
    : clock_(clock),
      channels_(channels),
      interruption_(interruption),
      probe_(clock, [&channels](const Span& span) { channels.spans.push(span); }),
      settings_(settings),
      step_limit_(step_limit),
      simulation_(std::move(scene), settings, probe_, {.give_up = [this] { return quitting(); }}),
      foam_(simulation_, clock, probe_,
            [this](const Command& command) { apply(command, clock_.now()); }),
      planner_({}, settings.hz) {
  channels_.step_limit_reached = step_limit_ == 0;
}

void Stepper::run(Handoff& handoff) {
  while (!stop_.stop_requested()) {
    read_messages(clock_.now(), handoff);

    const Time now = clock_.now();
    const Time due = idle() ? never : planner_.next_turn();
    if (now >= due) {
      take_turn(now, handoff);
      continue;
    }
    channels_.messages.wait_until(due);
    const Time woke = clock_.now();
    probe_.report(Stage::idle, now, woke);
    if (woke >= due) lateness_ = woke - due;
  }
}

void Stepper::take_turn(Time now, Handoff& handoff) {
  if (idle()) return;
  const StepPlan plan = planner_.plan(now, settings_);
  dropped_ += plan.dropped;
  capped_turns_ += plan.capped ? 1 : 0;
  for (int left = plan.count - 1; left >= 0; --left) {
    stamp_.due = plan.due - to_duration(plan.length * left);
    step(plan.length, handoff);
    if (left == 0 || channels_.step_limit_reached) return;
    // Catching up can take long, and must not keep a pause or a lighter load waiting.
    const bool cut = load_is_cut();
    if (probe_.lane() == Lane::simulator) read_messages(clock_.now(), handoff);
    if (cut || idle() || stop_.stop_requested()) {
      dropped_ += plan.length * left;
      return;
    }
  }
}

void Stepper::step(Seconds length, Handoff& handoff) {
  if (const auto why = length > Seconds::zero() ? simulation_.refusal() : std::nullopt) {
    break_down(*why);
    length = {};
  }
  const Time asked = clock_.now();
  handoff.begin_step();
  const Time begin = clock_.now();
  if (length == Seconds::zero()) foam_.settle(settings_);
  // A step that was cut short is not timed, as its time would mislead.
  if (length > Seconds::zero() && !simulate(length)) length = {};
  const Duration publish_wait = publish(handoff);
  report(asked, begin, publish_wait, length);
}

bool Stepper::simulate(Seconds length) {
  stamp_.input_read = input_read_;
  foam_turn_ = foam_.take_turn(settings_, length);
  const DeviceTimer device(clock_, settings_, settings_.sim_factor);
  simulation_.step(length);
  const Duration load = device.extra() + step_load(settings_, simulation_.census().bodies) +
                        modelled_tick_time(settings_, simulation_.empty_ticks_run());
  bool whole = spend(load);
  if (const Duration spike = spikes_.take(clock_.now(), settings_.step_spike_ms, settings_);
      spike > Duration::zero()) {
    const auto timed = probe_.time(Stage::spike);
    whole = whole && spend(spike);
  }
  report_events(length);
  return whole;
}

bool Stepper::spend(Duration work) {
  // Modelled time costs nothing to wait for, so there only the longest steps are cut short.
  const bool whole = settings_.clock == ClockKind::modelled && work <= std::chrono::seconds(1);
  return stay_busy(clock_, work, whole ? work : Interruption::period,
                   [this] { return load_is_cut(); });
}

bool Stepper::load_is_cut() {
  if (probe_.lane() == Lane::simulator)
    return stop_.stop_requested() || channels_.load_cuts != load_cuts_;
  return interruption_ != nullptr && interruption_->cuts_load();
}

bool Stepper::quitting() {
  if (probe_.lane() == Lane::simulator) return channels_.quitting;
  return interruption_ != nullptr && interruption_->quits();
}

Duration Stepper::publish(Handoff& handoff) {
  const Time asked = clock_.now();
  Snapshot& snapshot = handoff.begin_publish();
  const Time granted = clock_.now();
  if (probe_.lane() == Lane::simulator) probe_.report(Stage::wait, asked, granted);

  const auto timed = probe_.time(Stage::publish);
  simulation_.write(snapshot);
  ++stamp_.sequence;
  stamp_.paused = paused_;
  if (paused_) stamp_.due.reset();
  stamp_.published = clock_.now();
  stamp_.current_since = current_since();
  snapshot.stamp = stamp_;
  foam_.report_adopted(stamp_.sequence, channels_.adopted_edits);
  handoff.end_publish();
  return granted - asked;
}

std::optional<Time> Stepper::current_since() const {
  if (paused_) return std::nullopt;
  if (probe_.lane() == Lane::simulator) return stamp_.published;
  // In single mode only an accumulator has time left over; the others step once for each frame.
  if (settings_.policy() == StepPolicy::accumulator) return planner_.last_due();
  return std::nullopt;
}

void Stepper::read_messages(Time now, Handoff& handoff) {
  // Read before the messages, so that neither stands for a message that has not arrived.
  input_read_ = channels_.input_read.load(std::memory_order_acquire);
  load_cuts_ = channels_.load_cuts;
  const std::span<const Message> messages = channels_.messages.take();
  for (const Message& message : messages) {
    std::visit(Overloaded{
                   [&](const Command& command) {
                     if (!std::holds_alternative<AdoptFoam>(command)) apply(command, now);
                   },
                   [&](const SetPaused& pause) { set_paused(pause.paused, now); },
                   [&](const StepOnce&) {
                     if (!channels_.step_limit_reached) step(Seconds(1 / settings_.hz), handoff);
                   },
               },
               message);
  }
  if (paused_ && !messages.empty()) step({}, handoff);
}

void Stepper::set_paused(bool paused, Time now) {
  if (paused == paused_) return;
  paused_ = paused;
  last_step_end_.reset();
  if (paused) {
    dropped_ += planner_.abandon_backlog(now, settings_);
    return;
  }
  planner_.skip_to(now);
  // Steps that fall due on a beat can come late or in a burst. Timed from the end of the first,
  // they would seem faster than they can be.
  if (!settings_.steps_once_a_frame()) last_step_end_ = planner_.last_due();
}

void Stepper::break_down(const std::string& why) {
  paused_ = true;
  last_step_end_.reset();
  channels_.breakdowns.push(why);
}

void Stepper::apply(const Command& command, Time now) {
  if (const Settings* next = settings_in(command)) {
    settings_ = *next;
    planner_.set_rate(settings_.hz, now);
  }
  if (recording_) channels_.recorded.push(RecordedCommand{simulation_.steps() + 1, command});
  simulation_.apply(command);
  if (std::holds_alternative<EditFoam>(command)) foam_.note_request();
}

void Stepper::report(Time asked, Time begin, Duration publish_wait, Seconds length) {
  StepSample sample{.begin = begin,
                    .end = clock_.now(),
                    .length = length,
                    .lateness = std::exchange(lateness_, {}),
                    .wait = begin - asked + publish_wait,
                    .ticks = simulation_.tick_time() +
                             modelled_tick_time(settings_, simulation_.empty_ticks_run()),
                    .progress = progress(),
                    .census = simulation_.census(),
                    .terrain = foam_turn_.took,
                    .job = foam_turn_.job,
                    .motion = motion_,
                    .publish_wait = publish_wait};
  foam_turn_ = {};
  if (probe_.lane() == Lane::simulator) {
    const Duration cpu = clock_.thread_cpu_time();
    sample.simulator_cpu = cpu - std::exchange(cpu_reported_, cpu);
  }
  if (sample.stepped()) {
    if (last_step_end_) sample.interval = sample.end - *last_step_end_;
    if (!paused_) last_step_end_ = sample.end;
    if (probe_.lane() == Lane::simulator) probe_.report(Stage::wait, asked, begin);
    probe_.report(Stage::step, begin, sample.end);
  }
  channels_.steps.push(sample);
  if (simulation_.steps() == step_limit_) channels_.step_limit_reached = true;
}

void Stepper::report_events(Seconds length) {
  motion_ = simulation_.motion();
  if (const auto& why = simulation_.breakdown()) break_down(*why);
  if (simulation_.census().speed_limited > 0) ++speed_limited_steps_;
  if (simulation_.census().spin_limited > 0) ++spin_limited_steps_;
  if (simulation_.census().unbounced > 0) ++unbounced_steps_;
  if (recording_)
    channels_.recorded.push(RecordedStep{simulation_.steps(), length, simulation_.state_hash()});
  for (Escape escape : simulation_.new_escapes()) {
    escape.time = clock_.now();
    channels_.escapes.push(escape);
    if (recording_) channels_.recorded.push(escape);
  }
}

void Stepper::adopt(Lane lane, std::stop_token stop) {
  simulation_.adopt();
  probe_.set_lane(lane);
  stop_ = std::move(stop);
  lateness_.reset();
  cpu_reported_ = clock_.thread_cpu_time();
}

void Stepper::start(Time origin) {
  planner_ = StepPlanner(origin, settings_.hz);
  origin_ = origin;
  stamp_.due = origin;
  last_step_end_ = Time();
}

void Stepper::end(Duration wall) {
  if (!idle()) dropped_ += planner_.abandon_backlog(origin_ + wall, settings_);
}

bool Stepper::idle() const { return paused_ || channels_.step_limit_reached; }

Snapshot Stepper::current() const {
  Snapshot snapshot{.stamp = stamp_};
  simulation_.write(snapshot);
  return snapshot;
}

Progress Stepper::progress() const {
  return {simulation_.steps(),   to_duration(simulation_.simulated()),
          to_duration(dropped_), speed_limited_steps_,
          spin_limited_steps_,   unbounced_steps_,
          capped_turns_};
}

}  // namespace looplab
