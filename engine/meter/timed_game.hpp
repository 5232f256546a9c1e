// Times any Game from outside, under any loop. It makes a sample of each frame and each step:
//
//   FrameMeter meter("frames.csv", clock);
//   TimedGame timed(game, meter);
//   ThreadedLoop loop({timed, timestep, pacer, clock});
#pragma once

#include <atomic>
#include <thread>
#include <utility>

#include "engine/loop/game_wrapper.hpp"
#include "engine/meter/samples.hpp"
#include "engine/time/probe.hpp"

namespace looplab {

class FrameMeter;

struct TimeInterval {
  Time begin{};
  Time end{};

  Duration length() const { return end - begin; }
};

/// Adds up the time of a loop's calls, for the main thread and for one other.
class CallTimer {
 public:
  /// On the main thread.
  explicit CallTimer(const Clock& clock) : clock_(clock) {}

  /// Does `work`, and adds its time to the calling thread's total for `call`.
  template <class Work>
  TimeInterval time(LoopCall call, Work work) {
    const Time begin = clock_.now();
    work();
    const Time end = clock_.now();
    totals().times[call] += end - begin;
    return {begin, end};
  }

  /// The calling thread's totals since it last took them.
  CallTimes take(Time now) {
    Totals& own = totals();
    own.times.elapsed = now - std::exchange(own.since, now);
    return std::exchange(own.times, {});
  }

  bool on_main_thread() const { return std::this_thread::get_id() == main_thread_; }

 private:
  static constexpr std::size_t cache_line = 64;

  struct alignas(cache_line) Totals {
    CallTimes times;
    Time since{};
  };

  Totals& totals() { return on_main_thread() ? main_ : other_; }

  const Clock& clock_;
  std::thread::id main_thread_ = std::this_thread::get_id();
  Totals main_;
  Totals other_;
};

/// Takes a TimedGame's samples. It also has the instruments, so that it can time more than the
/// game. Made on the main thread.
class SampleSink {
 public:
  using TakeSpan = std::function<void(const Span&)>;

  explicit SampleSink(Clock& on, TakeSpan of_frames = {}, TakeSpan of_steps = {})
      : clock(on),
        calls(on),
        frame_probe(on, std::move(of_frames)),
        step_probe(on, std::move(of_steps)) {}
  virtual ~SampleSink() = default;

  /// On the main thread, when a frame has been presented.
  virtual void on_frame(FrameSample& frame) = 0;
  /// On the thread that steps, once a step is published or the next one begins. The sink may move
  /// `begin` past a wait, or set `length` to 0 for a step that should not count.
  virtual void on_step(StepTiming& step) = 0;

  Clock& clock;
  CallTimer calls;
  Probe frame_probe;  ///< gets the main thread's spans
  Probe step_probe;   ///< and those of whichever thread steps
};

class TimedGame final : public GameWrapper {
 public:
  /// Make both on the main thread. Throws `bad_value` unless the meter was given a clock, which
  /// must be the loop's. The meter then ignores every mark but `leave_out`.
  TimedGame(Game& game, FrameMeter& meter);
  TimedGame(Game& game, SampleSink& sink) : GameWrapper(game), sink_(sink) {}

  /// On the main thread, when the clock has been set: time and processor time count from now.
  void restart_frame_timing();
  /// Before the first frame: when the last reading of input and the last step would have been.
  void follow_on_from(Time input_read, Time step_ended) {
    last_input_read_ = input_read;
    last_step_end_ = step_ended;
  }
  /// When the frame under way began to read its input.
  Time input_read_at() const { return frame_.input_read.value_or(last_present_); }

  /// For work on the main thread that the input has asked for, and that no call of the game holds.
  template <class Work>
  TimeInterval time_as_input(Work work) {
    const TimeInterval taken = time_work(LoopCall::read_input, work);
    sink_.frame_probe.report(Stage::input, taken.begin, taken.end);
    return taken;
  }

  bool read_input() override;
  void update() override;
  void acquire() override;
  void draw(Time moment) override;
  void present() override;

  void apply_input(Time now) override;
  void step(Seconds dt) override;
  void publish(Time ends_at) override;

  void update_serial() override;
  void update_share(int index, int shares) override;
  void join(const std::function<bool(Time)>& done_by) override;

  void wait_for_input(Clock& clock, Time deadline) override;
  void thread_started(const std::stop_token& stop) override;
  void thread_ended() override;

 private:
  /// Times a call that is work, and not waiting for the time to come.
  template <class Work>
  TimeInterval time_work(LoopCall call, Work work) {
    const TimeInterval taken = sink_.calls.time(call, work);
    if (sink_.calls.on_main_thread()) frame_.work += taken.length();
    return taken;
  }
  void report_step(StepTiming step);
  bool on_simulator() const { return sink_.step_probe.lane() == Lane::simulator; }

  SampleSink& sink_;

  // What each half has last passed to the other.
  std::atomic<Time> input_passed_{Time::min()};
  std::atomic<std::int64_t> steps_published_ = 0;

  // The main thread's.
  FrameSample frame_;
  std::int64_t frames_ = 0;
  Time last_present_{};
  std::optional<Time> last_input_read_;
  Duration cpu_at_present_{};

  // Those of the thread that steps.
  std::optional<StepTiming> unpublished_;  ///< a step that has no sample yet
  Time input_applied_ = Time::min();
  std::int64_t steps_ = 0;
  Time last_step_end_{};
  std::optional<Duration> lateness_;
  Duration cpu_at_step_{};
};

}  // namespace looplab
