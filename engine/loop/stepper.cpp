#include "engine/loop/stepper.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/loop/load.hpp"

namespace looplab {

Stepper::Stepper(std::shared_ptr<const Scene> scene, const Settings& settings,
                 std::optional<std::int64_t> step_limit, Clock& clock, Channels& channels)
    : clock_(clock),
      channels_(channels),
      probe_(clock, [&channels](const Span& span) { channels.spans.push(span); }),
      settings_(settings),
      step_limit_(step_limit),
      simulation_(std::move(scene), settings, probe_),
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
  for (int left = plan.count - 1; left >= 0; --left) {
    step(plan.length, handoff);
    if (left == 0 || channels_.step_limit_reached) return;
    // Catching up can take long, and must not keep a pause or a lighter load waiting.
    if (probe_.lane() == Lane::simulator) read_messages(clock_.now(), handoff);
    if (idle() || stop_.stop_requested()) {
      dropped_ += plan.length * left;
      return;
    }
  }
}

void Stepper::step(Seconds length, Handoff& handoff) {
  const Time asked = clock_.now();
  handoff.begin_step();
  const Time begin = clock_.now();
  if (length == Seconds::zero()) foam_.settle(settings_);
  // A step that was cut short is not timed, as its time would mislead.
  if (length > Seconds::zero() && !simulate(length)) length = {};
  publish(handoff);
  report(asked, begin, length);
}

bool Stepper::simulate(Seconds length) {
  foam_turn_ = foam_.take_turn(settings_, length);
  const DeviceTimer device(clock_, settings_, settings_.sim_factor);
  simulation_.step(length);
  const Duration load = device.extra() + step_load(settings_, simulation_.census().bodies) +
                        modelled_tick_time(settings_, simulation_.empty_ticks_run());
  bool whole = stay_busy(clock_, load, stop_);
  if (const Duration spike = spikes_.take(clock_.now(), settings_.step_spike_ms, settings_);
      spike > Duration::zero()) {
    const auto timed = probe_.time(Stage::spike);
    whole = stay_busy(clock_, spike, stop_) && whole;
  }
  report_events(length);
  return whole;
}

void Stepper::publish(Handoff& handoff) {
  const auto timed = probe_.time(Stage::publish);
  Snapshot& snapshot = handoff.begin_publish();
  simulation_.write(snapshot);
  ++stamp_.sequence;
  stamp_.paused = paused_;
  stamp_.published = clock_.now();
  stamp_.current_since = current_since();
  snapshot.stamp = stamp_;
  foam_.report_adopted(stamp_.sequence, channels_.adopted_edits);
  handoff.end_publish();
}

std::optional<Time> Stepper::current_since() const {
  if (paused_) return std::nullopt;
  if (probe_.lane() == Lane::simulator) return stamp_.published;
  // In single mode only an accumulator has time left over; the others step once for each frame.
  if (settings_.policy() == StepPolicy::accumulator) return planner_.last_due();
  return std::nullopt;
}

void Stepper::read_messages(Time now, Handoff& handoff) {
  // Read before the messages, so that it never claims an input that has not arrived.
  stamp_.input_read = channels_.input_read.load(std::memory_order_acquire);
  const std::span<const Message> messages = channels_.messages.take();
  for (const Message& message : messages) {
    std::visit(Overloaded{
                   [&](const Command& command) {
                     if (!std::holds_alternative<AdoptFoam>(command)) apply(command, now);
                   },
                   [&](const SetPaused& pause) {
                     if (paused_ && !pause.paused) planner_.skip_to(now);
                     if (!paused_ && pause.paused)
                       dropped_ += planner_.abandon_backlog(now, settings_);
                     paused_ = pause.paused;
                     last_step_end_.reset();
                   },
                   [&](const StepOnce&) {
                     if (!channels_.step_limit_reached) step(Seconds(1 / settings_.hz), handoff);
                   },
               },
               message);
  }
  if (paused_ && !messages.empty()) step({}, handoff);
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

void Stepper::report(Time asked, Time begin, Seconds length) {
  StepSample sample{.begin = begin,
                    .end = clock_.now(),
                    .length = length,
                    .lateness = std::exchange(lateness_, {}),
                    .wait = begin - asked,
                    .ticks = simulation_.tick_time() +
                             modelled_tick_time(settings_, simulation_.empty_ticks_run()),
                    .progress = progress(),
                    .census = simulation_.census(),
                    .terrain = foam_turn_.took,
                    .job = foam_turn_.job,
                    .motion = motion_};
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
  if (const auto& why = simulation_.breakdown()) {
    paused_ = true;
    channels_.breakdowns.push(*why);
  }
  if (simulation_.census().speed_limited > 0) ++speed_limited_steps_;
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
  return {simulation_.steps(), to_duration(simulation_.simulated()), to_duration(dropped_),
          speed_limited_steps_};
}

}  // namespace looplab
