#include "engine/meter/frame_log.hpp"

namespace looplab {
namespace detail {
namespace {

constexpr std::string_view log_columns =
    "frame time_s frame_ms game_ms steps simulated_ms frame_work_ms frame_wait_ms "
    "animation_error_ms picture_lag_ms input_latency_ms press_latency_ms latency_read_wait_ms "
    "basis";

constexpr std::size_t steps_kept = 4096;

}  // namespace

FrameLog::FrameLog(std::string_view basis, bool keeps_csv) : basis_(basis) {
  if (keeps_csv) rows_ = csv_.emplace(log_columns).header();
}

void FrameLog::MoreCells::describe(CsvLine& line, const FrameSample& frame) const {
  line.ms("game_ms", value_if(frame.animation_error.has_value(), frame.advance));
  line.number("steps", stepped.steps, 0);
  line.number("simulated_ms", stepped.simulated_ms, 4);
  line.text("basis", basis);
}

void FrameLog::add_step(const StepTiming& step, Seconds game_time, bool timed, bool has_length) {
  auto& [steps, simulated_ms] = in_this_frame_;
  if (steps_ == 0) in_this_frame_ = {0, 0};
  ++*steps;
  if (!has_length) simulated_ms.reset();
  if (simulated_ms) *simulated_ms += to_ms(step.length);
  has_timed_steps_ = has_timed_steps_ || timed;
  game_time_moves_ = game_time_moves_ || step.stepped();
  for (std::size_t i = 0; timed && *steps <= steps_kept && i < timings.size(); ++i) {
    if (timings[i].of_step == nullptr) continue;
    if (const auto value = timings[i].of_step(step)) step_timings_[i].push_back(*value);
  }

  if (!recent_.empty() && game_time < recent_.back().game_time) recent_.clear();  // a new game
  if (recent_.size() == steps_kept) recent_.pop_front();
  recent_.push_back({{.sequence = ++steps_,
                      .published = step.end,
                      .input_read = step.input_read,
                      .due = step.due},
                     game_time,
                     step.length});
}

Pictured FrameLog::picture_of(const FrameSample& frame,
                              std::optional<std::int64_t> steps_in_reach) const {
  Pictured picture{.depicted = frame.time_drawn};
  const auto end =
      std::ranges::upper_bound(recent_, steps_in_reach.value_or(0), {},
                               [](const KeptStep& step) { return step.stamp.sequence; });
  if (end == recent_.begin()) return picture;
  auto step = end - 1;
  if (frame.time_drawn) {
    // It holds the first step that reaches its time, or if it extrapolates the newest. A game may
    // keep its time in a float.
    const Seconds drawn = *frame.time_drawn;
    const Seconds rounded_down = drawn - Seconds(1e-6) - std::chrono::abs(drawn) * 2e-7;
    step = std::ranges::lower_bound(recent_.begin(), step, rounded_down, {}, &KeptStep::game_time);
    const bool is_older = step == recent_.begin() && rounded_down < step->game_time - step->length;
    if (is_older) return picture;
    if (step->stamp.due && game_time_moves_)
      picture.moment = *step->stamp.due + to_duration(drawn - step->game_time);
  }
  picture.stamp = step->stamp;
  return picture;
}

void FrameLog::add_frame(FrameSample frame, std::optional<std::int64_t> steps_in_reach) {
  const bool left_out = std::exchange(leaving_out_, false);
  frame.follows_hold = std::exchange(left_out_last_, left_out);
  if (frame.follows_hold) frame.input_gap = {};  // it began in the frame that is left out
  frame.interval = frame.present - std::exchange(last_present_, frame.present);
  // Otherwise nothing says when input is answered, and its readings would wait for ever.
  frame.ends_readings = !steps_in_reach || !has_timed_steps_;
  if (frame.ends_readings) frame.input_read.reset();
  audit_.assess(picture_of(frame, steps_in_reach), frame);

  const Stepped stepped = std::exchange(in_this_frame_, steps_ > 0 ? Stepped{0, 0} : Stepped());
  for (std::size_t i = 0; i < timings.size(); step_timings_[i++].clear()) {
    if (left_out) continue;
    for (const Duration value : step_timings_[i]) statistics_.add(static_cast<Timing>(i), value);
  }
  if (left_out) {
    // The time that is left out is no part of the lag of the steps before it.
    for (KeptStep& step : recent_) step.stamp.due.reset();
    return;
  }

  frame.frame = ++frames_;
  step_rate_.add(stepped.steps, frame.interval);
  simulated_rate_.add(stepped.simulated_ms, frame.interval);
  statistics_.add(frame);
  if (csv_) csv_->add(frame, {basis_, stepped}, rows_);
}

FrameReport FrameLog::report() const {
  const Figures figures = statistics_.figures();
  FrameReport report{
      .basis = basis_, .frames = frames_, .wall_s = figures.timings[Timing::frame].total_ms / 1000};
  for (std::size_t i = 0; i < timings.size(); ++i) {
    if (!timings[i].sandbox_only && figures.timings[i].count > 0)
      report.timings[i] = figures.timings[i];
  }
  if (report.wall_s == 0) return report;
  report.fps = figures.main_fps;
  report.low_1_fps = figures.low_1_fps;
  report.low_01_fps = figures.low_01_fps;
  report.stutter_share = figures.stutter_share;
  if (report.timings[Timing::animation_error]) report.judder_ms = figures.judder_ms;
  report.steps_per_s = step_rate_.per_second();
  if (game_time_moves_) report.realtime_factor = simulated_rate_.per_second(1000);
  return report;
}

std::string FrameLog::take_csv(bool to_the_end) {
  if (csv_ && to_the_end) rows_ += std::exchange(csv_, {})->tail();
  return std::exchange(rows_, {});
}

}  // namespace detail

std::string FrameReport::text() const {
  std::string text = std::to_string(frames) + " frames in " + with_decimals(wall_s, 2) + " s (" +
                     std::string(basis) + ")\n";
  const auto add_line = [&](std::string_view label, const std::vector<std::string>& cells) {
    const auto spaces = [](std::size_t width, std::string_view word) {
      return std::string(std::max(width, word.size() + 1) - word.size(), ' ');
    };
    text += "  " + std::string(label) + spaces(20, label);
    for (const std::string& cell : cells) text += spaces(9, cell) + cell;
    text += '\n';
  };
  const auto add_figure = [&](std::string_view label, std::optional<double> value,
                              double unit = 1) {
    if (value) add_line(label, {with_decimals(*value * unit, 2)});
  };
  add_figure("FPS", fps);
  add_figure("1% low (FPS)", low_1_fps);
  add_figure("0.1% low (FPS)", low_01_fps);
  add_figure("Stutter (%)", stutter_share, 100);
  add_figure("Steps a second", steps_per_s);
  add_figure("Real-time factor", realtime_factor);
  add_figure("Judder (ms)", judder_ms);
  if (frames > 0) add_line("ms", {"mean", "p50", "p95", "p99", "max"});
  for (std::size_t i = 0; i < timings.size(); ++i) {
    if (!timings[i]) continue;
    std::vector<std::string> cells(spread_parts.size());
    for (std::size_t part = 0; part < cells.size(); ++part)
      cells[part] = with_decimals(*timings[i].*spread_parts[part].ms, 2);
    add_line(looplab::timings[i].label, cells);
  }
  if (lost_marks > 0)
    text += std::to_string(lost_marks) + " marks came too fast, and their frames are left out.\n";
  return text;
}

}  // namespace looplab
