// Times any Game from outside, under any loop. It makes a sample of each frame and each step.
#pragma once

#include "engine/loop/game_wrapper.hpp"
#include "engine/metrics/call_timer.hpp"
#include "engine/metrics/samples.hpp"
#include "engine/time/probe.hpp"

namespace looplab {

class TimedGame final : public GameWrapper {
 public:
  /// Takes the samples, and adds what only the game knows.
  class Listener {
   public:
    virtual ~Listener() = default;

    /// On the main thread, when a frame has been presented.
    virtual void on_frame(FrameSample& frame) = 0;
    /// On the thread that steps, at the end of each `step`. Its time counts as the step's.
    virtual void after_step() {}
    /// Likewise, once the step is published or the next one begins. The listener may move `begin`
    /// past a wait, or set `length` to 0 for a step that should not count.
    virtual void on_step(StepSample& step) = 0;
  };

  /// `frame_probe` gets the main thread's spans, and `step_probe` those of whichever thread steps.
  TimedGame(Game& game, Clock& clock, CallTimer& calls, Probe& frame_probe, Probe& step_probe,
            Listener& listener);

  /// On the main thread, when the clock has been set: time and processor time count from now.
  void restart_frame_timing();
  /// Before the first step: its interval counts from then.
  void time_steps_from(Time origin) { last_step_end_ = origin; }
  /// When the frame under way began to read its input.
  Time input_read_at() const { return frame_.input_read.value_or(last_present_); }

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
    if (!calls_.on_main_thread()) return calls_.time(call, work);
    const Duration before = frame_.work;  // so that a call within this one is not counted twice
    const TimeInterval taken = calls_.time(call, work);
    frame_.work = before + taken.length();
    return taken;
  }
  void report_step(TimeInterval taken, Seconds length, Duration gap = {});
  bool on_simulator() const { return step_probe_.lane() == Lane::simulator; }

  Clock& clock_;
  CallTimer& calls_;
  Probe& frame_probe_;
  Probe& step_probe_;
  Listener& listener_;

  // The main thread's.
  FrameSample frame_;
  std::int64_t frames_ = 0;
  Time last_present_{};
  Duration cpu_at_present_{};

  // Those of the thread that steps.
  std::optional<TimeInterval> unpublished_;  ///< a step that has no sample yet
  Seconds unpublished_length_{};
  Time last_step_end_{};
  std::optional<Duration> lateness_;
  Duration cpu_at_step_{};
};

}  // namespace looplab
