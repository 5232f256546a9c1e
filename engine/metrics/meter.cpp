#include "engine/metrics/meter.hpp"

namespace looplab {

Meter::Meter(const Settings& settings, const Census& census)
    : row_{.time = row_period, .settings = settings, .census = census} {}

void Meter::set_conditions(const Settings& settings, bool paused) {
  // Pausing keeps the figures, so that they can be read in peace.
  if (settings != row_.settings || (row_.paused && !paused)) since_change_.clear();
  row_.settings = settings;
  row_.paused = paused;
}

void Meter::record(const FrameSample& frame, SampleRing<StepSample>& steps) {
  frame_rate_.expect(frame.present, frame.interval);
  record(steps, frame.present);
  close_rows_before(frame.present);

  frame_rate_.add();
  row_.timings.add(frame, inputs_.add(frame));
  row_.main_cpu += frame.cpu;
  whole_run_.add(frame);
  if (!row_.paused) since_change_.add(frame);
  latest_ = frame.present;
  FrameSample marked = frame;
  marked.in_warmup = warming_up_;
  for (Observer* observer : observers_) observer->on_frame(marked, row_.settings);

  close_rows_before(frame.present + Duration(1));  // a row includes its last instant
}

void Meter::record(SampleRing<StepSample>& steps, Time until) {
  for (const StepSample* step = steps.front(); step != nullptr && step->end <= until;
       steps.pop(), step = steps.front()) {
    if (step->interval) step_rate_.expect(step->end, *step->interval, step->length);
    close_rows_before(step->end);

    if (step->interval) step_rate_.add();
    row_.progress = step->progress;
    row_.census = step->census;
    row_.sim_cpu += step->simulator_cpu;
    whole_run_.add(*step);
    since_change_.add(*step);
    if (!step->stepped()) continue;
    row_.timings.add(*step);
    row_.accuracy.add(*step);
    row_.energy_change = step->energy_change();
    latest_ = std::max(latest_, step->end);
    for (Observer* observer : observers_) observer->on_step(*step);
  }
}

void Meter::record_hold(SampleRing<StepSample>& steps, Time until) {
  // With no simulator the world waits, so that is no time in which it could have kept up.
  if (row_.settings.mode != Mode::multi) left_out_.wall += until - latest_;
  holding_ = true;
  record(steps, until);
  close_rows_before(until);
  holding_ = false;
  latest_ = until;
}

void Meter::record(const Escape& escape) {
  for (Observer* observer : observers_) observer->on_escape(escape);
}

void Meter::record(const Span& span) {
  for (Observer* observer : observers_) observer->on_span(span);
}

void Meter::record(const EditSample& edit) {
  row_.timings.add(edit);
  whole_run_.add(edit);
  since_change_.add(edit);
  for (Observer* observer : observers_) observer->on_edit(edit);
}

void Meter::start_over() {
  warming_up_ = false;
  whole_run_.clear();
  left_out_ = {.census = row_.census, .progress = row_.progress, .wall = latest_};
}

Summary Meter::sum_up(const Progress& progress, const Census& census) const {
  Summary summary{.census = census,
                  .progress = progress,
                  .figures = whole_run_.figures(),
                  .wall = latest_ - left_out_.wall,
                  .lost_samples = inputs_.lost()};
  summary.census.escaped -= left_out_.census.escaped;
  summary.progress.simulated -= left_out_.progress.simulated;
  summary.progress.dropped -= left_out_.progress.dropped;
  summary.progress.drift -= left_out_.progress.drift;
  for (const auto count :
       {&Progress::steps, &Progress::speed_limited_steps, &Progress::spin_limited_steps,
        &Progress::unbounced_steps, &Progress::capped_turns, &Progress::energy_gained_steps,
        &Progress::energy_lost_steps, &Progress::joint_apart_steps, &Progress::body_sunk_steps,
        &Progress::presses, &Progress::lost_presses, &Progress::doubled_presses})
    summary.progress.*count -= left_out_.progress.*count;
  return summary;
}

void Meter::close_rows_before(Time time) {
  for (; row_.time < time; row_.time += row_period) {
    if (row_.paused) step_rate_.stop();
    row_.held = holding_ && row_.timings[Timing::frame].count == 0;
    if (!row_.held) row_.main_fps = frame_rate_.close_row(row_.time).per_second;
    if (!row_.world_was_held()) {
      const RateGauge::Reading steps = step_rate_.close_row(row_.time);
      row_.sim_fps = steps.per_second;
      row_.realtime_factor = steps.simulated_per_second;
    }
    row_.since_change = since_change_.figures();
    for (Observer* observer : observers_) observer->on_row(row_);

    row_.timings = {};
    row_.accuracy = {};
    row_.main_cpu = {};
    row_.sim_cpu = {};
  }
}

}  // namespace looplab
