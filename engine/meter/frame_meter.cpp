#include "engine/meter/frame_meter.hpp"

#include <cstdio>
#include <fstream>

#include "engine/core/error.hpp"
#include "engine/meter/frame_log.hpp"
#include "engine/meter/timed_game.hpp"
#include "engine/sync/sample_ring.hpp"
#include "engine/time/real_clock.hpp"

namespace looplab {
namespace detail {

struct Mark {
  enum class Kind : std::uint8_t { frame, input, step_began, step_ended, drawn, leave_out };

  Time time{};
  Seconds game_time{};
  std::thread::id thread;
  std::uint32_t lost_before = 0;  ///< the marks that had been lost by then
  Kind kind{};
};

/// Puts marks together into the samples that a TimedGame would have made.
class MarkReader {
 public:
  void read(const Mark& mark, FrameLog& log) {
    if (std::exchange(lost_, mark.lost_before) != mark.lost_before) start_over(log);
    switch (mark.kind) {
      case Mark::Kind::input:
        if (frame_.input_read) return;  // only a frame's first reading counts
        frame_.input_gap = mark.time - last_input_.value_or(mark.time);
        frame_.input_read = last_input_ = mark.time;
        return;
      case Mark::Kind::step_began:
        // Marks do not say when a step fell due, so it stands for the moment at which it began.
        step_ = {
            .begin = mark.time, .input_read = last_input_.value_or(Time::min()), .due = mark.time};
        return;
      case Mark::Kind::step_ended:
        return end_step(mark, log);
      case Mark::Kind::drawn:
        frame_.time_drawn = mark.game_time;
        steps_when_drawn_ = log.steps();
        return;
      case Mark::Kind::leave_out:
        return start_over(log);
      case Mark::Kind::frame:
        return end_frame(mark, log);
    }
  }

 private:
  void end_step(const Mark& mark, FrameLog& log) {
    const bool timed = step_.has_value();
    StepTiming step = std::exchange(step_, {}).value_or(StepTiming());
    step.end = mark.time;
    step.length = std::max(mark.game_time - game_time_.value_or(mark.game_time), Seconds());
    const bool has_length =
        std::exchange(game_time_, mark.game_time).value_or(Seconds::max()) <= mark.game_time;
    stepping_thread_ = mark.thread;
    log.add_step(step, mark.game_time, timed, has_length);
  }

  void end_frame(const Mark& mark, FrameLog& log) {
    frame_.present = mark.time;
    frame_.timed = false;
    // A frame shows the steps that it took itself. Another thread's may have come too late for it.
    if (!steps_when_drawn_ && stepping_thread_ == mark.thread) steps_when_drawn_ = log.steps();
    log.add_frame(std::exchange(frame_, {}), std::exchange(steps_when_drawn_, {}));
  }

  /// After a gap in the marks or the game, no earlier mark can be paired with a later one.
  void start_over(FrameLog& log) {
    log.leave_out();
    last_input_.reset();
    step_.reset();
    game_time_.reset();
  }

  std::uint32_t lost_ = 0;
  FrameSample frame_;
  std::optional<std::int64_t> steps_when_drawn_;
  std::optional<Time> last_input_;
  std::optional<StepTiming> step_;
  std::optional<Seconds> game_time_;
  std::thread::id stepping_thread_;
};

}  // namespace detail

namespace {

using detail::Mark;

Error cannot_write(ErrorCode code, const std::filesystem::path& path) {
  return {code, "cannot write " + path.string() + ": " + std::generic_category().message(errno)};
}

}  // namespace

/// Marks wait in a ring, and a TimedGame's samples go straight to the log. Whoever has the log
/// never touches the file, so nobody but the writer waits for the disk.
class FrameMeter::Parts final : public SampleSink {
 public:
  Parts(std::filesystem::path csv, Clock& on, std::unique_ptr<Clock> own = nullptr)
      : SampleSink(on),
        own_clock_(std::move(own)),
        path_(std::move(csv)),
        log_(on.is_modelled() ? "modelled" : "measured", !path_.empty()) {
    if (!path_.empty()) file_.open(path_, std::ios::binary);
    if (!file_) throw cannot_write(ErrorCode::bad_path, path_);
    writer_ = std::jthread([this](const std::stop_token& stop) { keep_writing(stop); });
  }

  void mark(Mark::Kind kind, Seconds game_time = {}) {
    const Mark mark{clock.now(), game_time, std::this_thread::get_id(),
                    static_cast<std::uint32_t>(marks_.dropped()), kind};
    if (!modelled_) return marks_.push(mark);
    // Modelled frames can outrun the writer, and work takes none of their time.
    const std::scoped_lock lock(mutex_);
    read(mark);
  }

  SampleSink& for_timed_game() {
    if (own_clock_) {
      throw Error(ErrorCode::bad_value,
                  "a TimedGame needs a meter on its loop's clock: FrameMeter(csv, clock)");
    }
    const std::scoped_lock lock(mutex_);
    has_timed_game_ = true;
    return *this;
  }

  void on_frame(FrameSample& frame) override {
    const std::scoped_lock lock(mutex_);
    read_marks();
    frame.work -= frame.calls[LoopCall::present];  // it may have waited for vsync
    if (!finished_) log_.add_frame(frame, frame.snapshot);
  }

  void on_step(StepTiming& step) override {
    const std::scoped_lock lock(mutex_);
    if (step.stepped() && !finished_) log_.add_step(step, game_time_ += step.length, true);
  }

  FrameReport report() {
    const std::scoped_lock lock(mutex_);
    read_marks();
    FrameReport report = log_.report();
    report.lost_marks = lost_marks_;
    return report;
  }

  void finish() {
    writer_ = {};  // which stops it, and waits for it
    write(true);
    if (const std::optional<Error> failure = std::exchange(failure_, {})) throw Error(*failure);
  }

 private:
  // These two need `mutex_`.

  void read(const Mark& mark) {
    // A TimedGame makes its own samples, which marks would count a second time.
    if (!finished_ && (!has_timed_game_ || mark.kind == Mark::Kind::leave_out))
      reader_.read(mark, log_);
  }

  /// It stops at a ringful, or marks that keep coming would keep it here.
  void read_marks() {
    if (finished_) return;
    for (std::size_t left = most_marks; left > 0 && marks_.front() != nullptr; --left, marks_.pop())
      read(*marks_.front());
    lost_marks_ = marks_.dropped();
  }

  // It looks by itself, as waking it would cost each mark a system call.
  void keep_writing(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    while (!stop.stop_requested()) {
      write(false);
      stopped.wait_for(lock, stop, std::chrono::milliseconds(20), [] { return false; });
    }
  }

  void write(bool to_the_end) {
    std::unique_lock lock(mutex_);
    read_marks();
    finished_ = to_the_end;
    const std::string rows = log_.take_csv(to_the_end);
    lock.unlock();
    if (!file_.is_open()) return;
    file_ << rows << std::flush;
    if (file_ && to_the_end) file_.close();
    if (file_) return;
    failure_ = cannot_write(ErrorCode::write_failed, path_);
    file_.close();
  }

  std::unique_ptr<Clock> own_clock_;
  std::filesystem::path path_;
  bool modelled_ = clock.is_modelled();
  SampleRing<Mark> marks_{most_marks};

  std::mutex mutex_;
  detail::MarkReader reader_;
  detail::FrameLog log_;
  Seconds game_time_{};  ///< of a TimedGame
  std::int64_t lost_marks_ = 0;
  bool has_timed_game_ = false;
  bool finished_ = false;

  // The writer's, until it has ended.
  std::ofstream file_;
  std::optional<Error> failure_;
  std::jthread writer_;  // last, so that it stops first
};

FrameMeter::FrameMeter(const std::filesystem::path& csv) {
  auto clock = std::make_unique<RealClock>();
  Clock& on = *clock;
  parts_ = std::make_unique<Parts>(csv, on, std::move(clock));
}

FrameMeter::FrameMeter(const std::filesystem::path& csv, Clock& clock)
    : parts_(std::make_unique<Parts>(csv, clock)) {}

FrameMeter::~FrameMeter() {
  try {
    finish();
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "looplab: %s\n", failure.what());
  }
}

void FrameMeter::frame() { parts_->mark(Mark::Kind::frame); }
void FrameMeter::input() { parts_->mark(Mark::Kind::input); }
void FrameMeter::step_began() { parts_->mark(Mark::Kind::step_began); }
void FrameMeter::step_ended(Seconds game_time) { parts_->mark(Mark::Kind::step_ended, game_time); }
void FrameMeter::drawn(Seconds game_time) { parts_->mark(Mark::Kind::drawn, game_time); }
void FrameMeter::leave_out() { parts_->mark(Mark::Kind::leave_out); }
FrameReport FrameMeter::report() { return parts_->report(); }
void FrameMeter::finish() { parts_->finish(); }

TimedGame::TimedGame(Game& game, FrameMeter& meter)
    : TimedGame(game, meter.parts_->for_timed_game()) {}

}  // namespace looplab
