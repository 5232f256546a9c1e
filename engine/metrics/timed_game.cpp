#include "engine/metrics/timed_game.hpp"

namespace looplab {

TimedGame::TimedGame(Game& game, Clock& clock, CallTimer& calls, Probe& frame_probe,
                     Probe& step_probe, Listener& listener)
    : GameWrapper(game),
      clock_(clock),
      calls_(calls),
      frame_probe_(frame_probe),
      step_probe_(step_probe),
      listener_(listener) {}

void TimedGame::restart_frame_timing() {
  cpu_at_present_ = clock_.thread_cpu_time();
  calls_.take(clock_.now());
}

bool TimedGame::read_input() {
  bool go_on = true;
  const auto [begin, end] = time_work(LoopCall::read_input, [&] { go_on = inner.read_input(); });
  frame_probe_.report(Stage::input, begin, end);
  frame_.input_read = begin;
  return go_on;
}

void TimedGame::update() {
  time_work(LoopCall::update, [&] { inner.update(); });
}

void TimedGame::update_serial() {
  time_work(LoopCall::update_serial, [&] { inner.update_serial(); });
}

void TimedGame::update_share(int index, int shares) {
  const auto work = [&] { inner.update_share(index, shares); };
  if (calls_.on_main_thread()) {
    time_work(LoopCall::update_share, work);
  } else {
    work();  // the timer has room for only one other thread
  }
}

void TimedGame::join(const std::function<bool(Time)>& done_by) {
  const auto [begin, end] = calls_.time(LoopCall::join, [&] { inner.join(done_by); });
  frame_probe_.report(Stage::join, begin, end);
  frame_.wait += end - begin;
}

void TimedGame::acquire() {
  const auto [begin, end] = calls_.time(LoopCall::acquire, [&] { inner.acquire(); });
  frame_probe_.report(Stage::wait, begin, end);
  frame_.wait += end - begin;
}

void TimedGame::draw(Time moment) {
  const auto [begin, end] = time_work(LoopCall::draw, [&] { inner.draw(moment); });
  frame_probe_.report(Stage::draw, begin, end);
}

void TimedGame::present() {
  const auto [begin, end] = calls_.time(LoopCall::present, [&] { inner.present(); });
  frame_probe_.report(Stage::present, begin, end);

  FrameSample sample = std::exchange(frame_, {});
  sample.frame = ++frames_;
  sample.present = end;
  sample.interval = end - std::exchange(last_present_, end);
  const Duration cpu = clock_.thread_cpu_time();
  sample.cpu = cpu - std::exchange(cpu_at_present_, cpu);
  sample.calls = calls_.take(end);
  sample.work += end - begin + sample.calls[LoopCall::plan];
  listener_.on_frame(sample);
}

void TimedGame::apply_input(Time now) {
  time_work(LoopCall::apply_input, [&] { inner.apply_input(now); });
}

void TimedGame::step(Seconds dt) {
  // A loop may take several steps, and publish only the last.
  if (unpublished_) report_step(*unpublished_, unpublished_length_);
  unpublished_ = time_work(LoopCall::step, [&] {
    inner.step(dt);
    listener_.after_step();
  });
  unpublished_length_ = dt;
}

void TimedGame::publish(Time ends_at) {
  const TimeInterval published = time_work(LoopCall::publish, [&] { inner.publish(ends_at); });
  if (unpublished_) {
    report_step({unpublished_->begin, published.end}, unpublished_length_,
                published.begin - unpublished_->end);
  } else {
    report_step(published, {});
  }
}

/// `gap` is the time within `taken` that the loop spent on other things.
void TimedGame::report_step(TimeInterval taken, Seconds length, Duration gap) {
  unpublished_.reset();
  StepSample sample{.begin = taken.begin,
                    .end = taken.end,
                    .length = length,
                    .interval = taken.end - last_step_end_,
                    .lateness = std::exchange(lateness_, {}),
                    .publish_wait = gap};
  if (on_simulator()) {
    const Duration cpu = clock_.thread_cpu_time();
    sample.simulator_cpu = cpu - std::exchange(cpu_at_step_, cpu);
    sample.calls = calls_.take(taken.end);
  }
  listener_.on_step(sample);
  if (!sample.stepped()) return;
  last_step_end_ = sample.end;
  if (on_simulator()) step_probe_.report(Stage::wait, taken.begin, sample.begin);
  step_probe_.report(Stage::step, sample.begin, sample.end);
}

void TimedGame::wait_for_input(Clock& clock, Time deadline) {
  const auto [begin, end] =
      calls_.time(LoopCall::wait_for_input, [&] { inner.wait_for_input(clock, deadline); });
  step_probe_.report(Stage::idle, begin, end);
  if (end >= deadline) lateness_ = end - deadline;
}

void TimedGame::thread_started(const std::stop_token& stop) {
  step_probe_.set_lane(Lane::simulator);
  cpu_at_step_ = clock_.thread_cpu_time();
  calls_.take(clock_.now());
  inner.thread_started(stop);
}

void TimedGame::thread_ended() {
  step_probe_.set_lane(Lane::main);
  lateness_.reset();
  inner.thread_ended();
}

}  // namespace looplab
