#include "engine/meter/timed_game.hpp"

namespace looplab {

void TimedGame::restart_frame_timing() {
  cpu_at_present_ = sink_.clock.thread_cpu_time();
  sink_.calls.take(sink_.clock.now());
}

bool TimedGame::read_input() {
  bool go_on = true;
  frame_.input_read = time_as_input([&] { go_on = inner.read_input(); }).begin;
  input_passed_ = *frame_.input_read;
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
  if (sink_.calls.on_main_thread()) {
    time_work(LoopCall::update_share, work);
  } else {
    work();  // the timer has room for only one other thread
  }
}

void TimedGame::join(const std::function<bool(Time)>& done_by) {
  const auto [begin, end] = sink_.calls.time(LoopCall::join, [&] { inner.join(done_by); });
  sink_.frame_probe.report(Stage::join, begin, end);
  frame_.wait += end - begin;
}

void TimedGame::acquire() {
  const auto [begin, end] = sink_.calls.time(LoopCall::acquire, [&] { inner.acquire(); });
  sink_.frame_probe.report(Stage::wait, begin, end);
  frame_.wait += end - begin;
  frame_.snapshot = steps_published_;
}

void TimedGame::draw(Time moment) {
  const auto [begin, end] = time_work(LoopCall::draw, [&] { inner.draw(moment); });
  sink_.frame_probe.report(Stage::draw, begin, end);
  frame_.time_drawn = inner.time_drawn();
}

void TimedGame::present() {
  const auto [begin, end] = sink_.calls.time(LoopCall::present, [&] { inner.present(); });
  sink_.frame_probe.report(Stage::present, begin, end);

  FrameSample sample = std::exchange(frame_, {});
  sample.frame = ++frames_;
  sample.present = end;
  sample.interval = end - std::exchange(last_present_, end);
  if (const std::optional<Time> read = sample.input_read)
    sample.input_gap = *read - std::exchange(last_input_read_, read).value_or(*read);
  const Duration cpu = sink_.clock.thread_cpu_time();
  sample.cpu = cpu - std::exchange(cpu_at_present_, cpu);
  sample.calls = sink_.calls.take(end);
  sample.work += end - begin + sample.calls[LoopCall::plan];
  sink_.on_frame(sample);
}

void TimedGame::apply_input(Time now) {
  input_applied_ = input_passed_;
  time_work(LoopCall::apply_input, [&] { inner.apply_input(now); });
}

void TimedGame::step(Seconds dt) {
  // A loop may take several steps, and publish only the last.
  if (unpublished_) report_step(*unpublished_);
  const auto [begin, end] = time_work(LoopCall::step, [&] { inner.step(dt); });
  unpublished_ = {.begin = begin, .end = end, .length = dt, .input_read = input_applied_};
}

void TimedGame::publish(Time ends_at) {
  const auto [begin, end] = time_work(LoopCall::publish, [&] { inner.publish(ends_at); });
  StepTiming step = unpublished_.value_or(StepTiming{.begin = begin, .end = begin});
  step.publish_wait = begin - std::exchange(step.end, end);  // the loop did something else then
  step.due = ends_at;
  report_step(step);
  steps_published_ = steps_;
}

void TimedGame::report_step(StepTiming step) {
  unpublished_.reset();
  step.interval = step.end - last_step_end_;
  step.lateness = std::exchange(lateness_, {});
  if (on_simulator()) {
    const Duration cpu = sink_.clock.thread_cpu_time();
    step.simulator_cpu = cpu - std::exchange(cpu_at_step_, cpu);
    step.calls = sink_.calls.take(step.end);
  }
  const Time called = step.begin;
  sink_.on_step(step);
  if (!step.stepped()) return;
  ++steps_;
  last_step_end_ = step.end;
  if (on_simulator()) sink_.step_probe.report(Stage::wait, called, step.begin);
  sink_.step_probe.report(Stage::step, step.begin, step.end);
}

void TimedGame::wait_for_input(Clock& clock, Time deadline) {
  const auto [begin, end] =
      sink_.calls.time(LoopCall::wait_for_input, [&] { inner.wait_for_input(clock, deadline); });
  sink_.step_probe.report(Stage::idle, begin, end);
  if (end >= deadline) lateness_ = end - deadline;
}

void TimedGame::thread_started(const std::stop_token& stop) {
  sink_.step_probe.set_lane(Lane::simulator);
  cpu_at_step_ = sink_.clock.thread_cpu_time();
  sink_.calls.take(sink_.clock.now());
  inner.thread_started(stop);
}

void TimedGame::thread_ended() {
  sink_.step_probe.set_lane(Lane::main);
  lateness_.reset();
  inner.thread_ended();
}

}  // namespace looplab
