#include "engine/run/sandbox_game.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/run/options.hpp"

namespace looplab::detail {

SandboxGame::SandboxGame(std::shared_ptr<const Scene> scene, std::optional<std::int64_t> step_limit,
                         const Parts& parts)
    : settings_(parts.settings),
      frame_settings_(parts.frame_settings),
      viewer_(parts.viewer),
      timestep_(parts.timestep),
      handoff_(parts.handoff),
      channels_(parts.channels),
      interruption_(parts.interruption),
      clock_(parts.clock),
      step_limit_(step_limit),
      simulation_(std::move(scene), settings_, parts.probe,
                  {.give_up = [this] { return quitting(); }}),
      foam_(simulation_, clock_, parts.probe,
            [this](const Command& command) { apply(command, clock_.now()); }) {
  channels_.step_limit_reached = step_limit_ == 0;
  if (step_limit_ == 0) timestep_.finish();
}

void SandboxGame::start(Time origin) {
  timestep_.start_at(origin);
  origin_ = origin;
  stamp_.due = origin;
  reached_ = {origin, simulation_.simulated()};
}

void SandboxGame::end(Duration wall) {
  if (timestep_.running()) drop_backlog(settings_.has_simulator() ? wall : origin_ + wall);
}

void SandboxGame::drop_backlog(Time now) {
  if (!loop_plans_steps_) timestep_.drop_backlog(now);
}

// The frame half

bool SandboxGame::read_input() {
  interruption_.begin_frame();
  viewer_.display().read_input();
  channels_.logic_is_cut = interruption_.has_cut_load();
  return true;
}

void SandboxGame::acquire() {
  if (viewer_.has_acquired()) return;
  last_step_shown_ = channels_.step_limit_reached;
  const Snapshot& newest = viewer_.acquire([this] {
    if (interruption_.cuts_load()) ++channels_.load_cuts;
  });
  last_step_shown_ = last_step_shown_ || newest.step == step_limit_;
}

void SandboxGame::draw(Time moment) {
  acquire();  // in case the loop has not
  viewer_.draw(moment, view_options_of(frame_settings_));
}

// Input

void SandboxGame::wait_for_input(Clock& /*clock*/, Time deadline) {
  channels_.messages.wait_until(deadline);
}

void SandboxGame::take_messages() {
  // Read before the messages, so that neither stands for a message that has not arrived.
  input_read_ = channels_.input_read.load(std::memory_order_acquire);
  load_cuts_ = channels_.load_cuts;
  unread_ = channels_.messages.take();
  had_messages_ = !unread_.empty();
  channels_.watches.drain([this](WatchQuantities& watch) { watched_ = std::move(watch); });
}

void SandboxGame::apply_input(Time now) {
  for (; !unread_.empty() && !step_once_; unread_ = unread_.subspan(1)) {
    std::visit(Overloaded{
                   [&](const Command& command) {
                     if (!std::holds_alternative<AdoptFoam>(command)) apply(command, now);
                   },
                   [&](const SetPaused& pause) { set_paused(pause.paused, now); },
                   [&](const StepOnce&) { step_once_ = !channels_.step_limit_reached; },
               },
               unread_.front());
  }
  if (step_once_) timestep_.request_step(now);
}

bool SandboxGame::begin_change_while_paused() {
  if (!timestep_.paused() || !had_messages_) return false;
  begin_change();
  return true;
}

void SandboxGame::apply(const Command& command, Time now) {
  if (const Settings* next = settings_in(command)) {
    if (!next->runs_like(settings_)) stamper_.note_change();
    settings_ = *next;
    timestep_.set_rate(settings_.hz, now);
  }
  if (recording_) channels_.recorded.push(RecordedCommand{simulation_.steps() + 1, command});
  simulation_.apply(command);
  if (std::holds_alternative<LoadScene>(command)) channels_.last_step_took = never;
  if (std::holds_alternative<EditFoam>(command)) foam_.note_request();
}

void SandboxGame::set_paused(bool paused, Time now) {
  if (paused == timestep_.paused()) return;
  if (paused) {
    timestep_.pause();
    reached_.reset();
    drop_backlog(now);
    return;
  }
  timestep_.resume(now);
  just_resumed_ = true;
  // A simulator's steps can come late. Timed from the end of the first, they would seem faster than
  // they can be. In the other loops, the whole of the first turn is left out.
  resumed_from_.reset();
  if (settings_.has_simulator()) resumed_from_ = timestep_.beat().last_beat();
}

// Steps

void SandboxGame::step(Seconds dt) {
  work_.reset();
  // A loop that plans its own steps knows nothing of pauses and limits.
  if (!step_once_) loop_plans_steps_ = timestep_.turns() == 0;
  const bool wanted = std::exchange(step_once_, false) || timestep_.running();
  if (!wanted || !(dt > Seconds::zero())) return;
  const std::optional<std::string> refusal = simulation_.refusal();
  if (refusal) break_down(*refusal);
  begin_change();
  if (refusal) return;

  stamp_.input_read = input_read_;
  stamp_.work_began = has_own_beat() || input_read_ == Time::min() ? clock_.now() : input_read_;
  Duration foam_cpu{};
  const bool times_foam = settings_.emulated() && simulation_.foam() != nullptr;
  if (times_foam) foam_cpu = clock_.stage_time();
  foam_turn_ = foam_.take_turn(settings_, dt);
  if (times_foam) foam_cpu = clock_.stage_time() - foam_cpu;

  channels_.step_began = clock_.now();
  simulation_.step(dt);
  channels_.last_step_took = clock_.now() - channels_.step_began.exchange(never);
  length_ = dt;
  work_ = {simulation_.census().bodies, simulation_.empty_ticks_run(), foam_cpu};
}

void SandboxGame::begin_change() {
  if (!std::exchange(changing_, true)) handoff_.begin_step();
}

void SandboxGame::break_down(const std::string& why) {
  timestep_.pause();
  channels_.breakdowns.push(why);
}

void SandboxGame::publish(Time ends_at) {
  if (!std::exchange(changing_, false)) return;
  if (!work_ && timestep_.paused()) foam_.settle(settings_);

  Snapshot& snapshot = handoff_.begin_publish();
  simulation_.write(snapshot);
  stamper_.publish(clock_.now(), timestep_.paused() ? std::nullopt : std::optional(ends_at));
  stamp_.current_since = current_since(ends_at);
  snapshot.stamp = stamp_;
  follow_drift();
  foam_.report_adopted(stamp_.sequence, channels_.adopted_edits);
  handoff_.end_publish();
}

void SandboxGame::follow_drift() {
  if (!stamp_.due) {
    reached_.reset();
    return;
  }
  const std::pair now(*stamp_.due, simulation_.simulated());
  if (reached_) drift_ += (now.second - reached_->second) - (now.first - reached_->first);
  reached_ = now;
}

std::optional<Time> SandboxGame::current_since(Time ends_at) const {
  if (timestep_.paused()) return std::nullopt;
  if (has_own_beat()) return stamp_.published;
  if (loop_plans_steps_) return ends_at;
  // On one thread, most policies step right up to each frame and leave nothing to smooth.
  if (timestep_.policy().keeps_remainder()) return timestep_.last_plan().ends_at;
  return std::nullopt;
}

// Reports

void SandboxGame::send_events() {
  if (!work_) return;
  motion_ = simulation_.motion();
  error_ = simulation_.measure_error(motion_);
  if (const auto& why = simulation_.breakdown()) break_down(*why);
  if (simulation_.census().speed_limited > 0) ++notices_.speed_limited_steps;
  if (simulation_.census().spin_limited > 0) ++notices_.spin_limited_steps;
  if (simulation_.census().unbounced > 0) ++notices_.unbounced_steps;
  if (error_.gains_energy) ++notices_.energy_gained_steps;
  if (error_.loses_energy) ++notices_.energy_lost_steps;
  if (error_.joint_is_apart) ++notices_.joint_apart_steps;
  if (error_.body_has_sunk) ++notices_.body_sunk_steps;
  if (recording_)
    channels_.recorded.push(RecordedStep{simulation_.steps(), length_, simulation_.state_hash()});
  for (Escape escape : simulation_.new_escapes()) {
    escape.time = clock_.now();
    channels_.escapes.push(escape);
    if (recording_) channels_.recorded.push(escape);
  }
}

void SandboxGame::send_sample(StepSample& sample) {
  const bool was_cut = work_ && !sample.stepped();
  if (!std::exchange(work_, {})) sample.length = {};
  sample.progress = progress();
  sample.census = simulation_.census();
  sample.terrain = foam_turn_.took;
  sample.job = foam_turn_.job;
  sample.motion = motion_;
  sample.error = error_;
  sample.engine = settings_.engine;
  sample.quantities.request = watched_.request;
  simulation_.read(watched_.quantities, sample.quantities);
  foam_turn_ = {};

  // A pause is no part of the time between two steps.
  if (!sample.stepped() || timestep_.paused()) {
    sample.interval.reset();
    sample.calls = {};
  } else if (std::exchange(just_resumed_, false)) {
    sample.interval = resumed_from_ ? std::optional(sample.end - *resumed_from_) : std::nullopt;
    sample.calls = {};
  }
  // Nor does a step that was cut short say anything about the loop.
  if (was_cut) {
    just_resumed_ = true;
    resumed_from_.reset();
  }

  const bool is_last = simulation_.steps() == step_limit_;
  if (is_last) timestep_.finish();
  // Catching up can take long, and must not keep a lighter load waiting.
  if (timestep_.remaining_steps() > 0 && load_is_cut()) timestep_.drop_remaining_steps();
  sample.turn_ends = turn_ends();
  channels_.steps.push(sample);
  if (is_last) channels_.step_limit_reached = true;
}

TurnEnds SandboxGame::turn_ends() const {
  // A simulator does nothing but step, so each of its steps can stand for itself.
  if (has_own_beat()) return TurnEnds::here;
  if (loop_plans_steps_ && !simulator_stop_) return TurnEnds::with_frame;
  return timestep_.remaining_steps() == 0 ? TurnEnds::here : TurnEnds::later;
}

Snapshot SandboxGame::current() const {
  Snapshot snapshot;
  snapshot.stamp = stamp_;
  simulation_.write(snapshot);
  return snapshot;
}

Progress SandboxGame::progress() const {
  Progress progress = notices_;
  progress.steps = simulation_.steps();
  progress.simulated = to_duration(simulation_.simulated());
  progress.dropped = to_duration(timestep_.dropped());
  progress.drift = to_duration(drift_);
  progress.reached = stamp_.due.value_or(stamp_.published);
  progress.capped_turns = timestep_.capped_turns();
  const Progress& input = simulation_.controls().counts();
  progress.presses = input.presses;
  progress.lost_presses = input.lost_presses;
  progress.doubled_presses = input.doubled_presses;
  return progress;
}

// Threads

// The other threads cannot hear the user, so this one passes on a wish to quit or to clear the
// load.
void SandboxGame::join(const std::function<bool(Time)>& done_by) {
  while (!done_by(clock_.now() + Interruption::period)) {
    if (!interruption_.cuts_load()) continue;
    channels_.logic_is_cut = true;
    ++channels_.load_cuts;
    channels_.quitting = interruption_.quits();
  }
  channels_.quitting = false;
}

void SandboxGame::thread_started(const std::stop_token& stop) {
  simulation_.bind_to_this_thread();
  simulator_stop_ = stop;
}

void SandboxGame::thread_failed(const std::exception_ptr& failure) {
  channels_.failures.push(failure);
  handoff_.close();
}

void SandboxGame::thread_stopping() {
  channels_.messages.wake();
  handoff_.close();
  if (!channels_.quitting && interruption_.quits()) channels_.quitting = true;
}

void SandboxGame::thread_ended() {
  simulation_.bind_to_this_thread();
  simulator_stop_.reset();
  channels_.quitting = false;
}

bool SandboxGame::load_is_cut() {
  if (!simulator_stop_) return interruption_.cuts_load();
  return simulator_stop_->stop_requested() || channels_.load_cuts != load_cuts_;
}

bool SandboxGame::quitting() {
  return simulator_stop_ ? channels_.quitting.load() : interruption_.quits();
}

}  // namespace looplab::detail
