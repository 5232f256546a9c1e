#include "engine/metrics/meter.hpp"

#include <algorithm>

namespace looplab {

RateGauge::RateGauge(Duration row_length) : row_length_(row_length) {
  constexpr std::size_t usual_open_rows = 16;
  open_.reserve(usual_open_rows);
}

// A row includes its last instant.
RateGauge::Share& RateGauge::share_at(Time time) {
  const auto row =
      static_cast<std::size_t>(std::max(time - row_start_ - Duration(1), Duration()) / row_length_);
  open_.resize(std::max(open_.size(), row + 1));
  return open_[row];
}

void RateGauge::add(Time end, Duration length, const Amount& amount) {
  last_ = {amount, length};
  last_end_ = end;
  if (length <= Duration::zero()) share_at(end).amount = share_at(end).amount + amount;
  for (Time from = std::max(end - length, row_start_); from < end;) {
    const Time to = std::min(end, (from / row_length_ + 1) * row_length_);
    Share& share = share_at(to);
    share = {share.amount + amount * (Seconds(to - from) / length), share.covered + (to - from)};
    from = to;
  }
}

RateGauge::Reading RateGauge::close_row(bool running, Time now) {
  const Time row_end = row_start_ + row_length_;
  Share share = share_at(row_end);
  open_.erase(open_.begin());
  if (running && !row_is_known()) {
    const Duration rest = row_end - std::max(last_end_, row_start_);
    const Duration turn = std::max(last_.covered, std::max(now, row_end) - last_end_);
    share = {share.amount + last_.amount * (Seconds(rest) / turn), share.covered + rest};
  }
  row_start_ = row_end;
  if (!running) skip_to(row_end);

  // Just after a resume, a row can pass before any turn of known length begins.
  const Share& timed = running && share.covered == Duration::zero() ? last_ : share;
  if (timed.covered <= Duration::zero()) return {share.amount};
  return {share.amount, timed.amount * (1 / to_seconds(timed.covered))};
}

Meter::Meter(const Settings& settings, const Census& census)
    : row_{.time = row_period, .settings = settings, .census = census} {
  constexpr std::size_t usual_waiting_rows = 16;
  ended_.reserve(usual_waiting_rows);
}

void Meter::set_conditions(const Settings& settings, bool paused) {
  // Pausing keeps the figures, so that they can be read in peace.
  if (settings != row_.settings || (row_.paused && !paused)) since_change_.clear();
  row_.settings = settings;
  row_.paused = paused;
}

void Meter::record(const FrameSample& frame, SampleRing<StepSample>& steps) {
  frames_.add(frame.present, frame.interval, {.count = 1, .busy_s = to_seconds(frame.cpu)});
  record(steps, frame.present);
  add(turns_.end_frame());
  end_rows_before(frame.present);

  row_.timings.add(frame, inputs_.add(frame));
  whole_run_.add(frame);
  if (!row_.paused) since_change_.add(frame);
  latest_ = frame.present;
  FrameSample marked = frame;
  marked.in_warmup = warming_up_;
  for (Observer* observer : observers_) observer->on_frame(marked, row_.settings);

  end_rows_before(frame.present + Duration(1));  // a row includes its last instant
  pass_on_rows(row_.paused);
}

void Meter::record(SampleRing<StepSample>& steps, Time until) {
  for (const StepSample* step = steps.front(); step != nullptr && step->end <= until;
       steps.pop(), step = steps.front()) {
    end_rows_before(step->end);

    if (step->stepped() && !step->interval) steps_.skip_to(step->end);
    add(turns_.add(*step));
    simulator_cpu_.add(step->end, step->end - std::exchange(last_step_sample_, step->end),
                       {.busy_s = to_seconds(step->simulator_cpu)});
    row_.progress = step->progress;
    row_.census = step->census;
    whole_run_.add(*step);
    since_change_.add(*step);
    if (!step->stepped()) continue;
    row_.timings.add(*step);
    each_sandbox_timing(*step, [this](Timing own, Duration took) { row_.timings[own].add(took); });
    row_.accuracy.add(*step);
    row_.energy_change = step->energy_change();
    latest_ = std::max(latest_, step->end);
    for (Observer* observer : observers_) observer->on_step(*step);
  }
}

void Meter::add(const std::optional<StepTurn>& turn) {
  if (!turn) return;
  steps_.add(turn->end, turn->length, {static_cast<double>(turn->steps), turn->simulated.count()});
}

void Meter::record_hold(SampleRing<StepSample>& steps, Time until) {
  // With no simulator the world waits, so that is no time in which it could have kept up.
  if (!row_.settings.has_simulator()) left_out_.wall += until - latest_;
  holding_ = true;
  record(steps, until);
  end_rows_before(until);
  holding_ = false;
  latest_ = until;
  pass_on_rows(row_.paused || !row_.settings.has_simulator());
}

void Meter::record(const Escape& escape) {
  for (Observer* observer : observers_) observer->on_escape(escape);
}

void Meter::record(const Span& span) {
  for (Observer* observer : observers_) observer->on_span(span);
}

void Meter::record(const EditSample& edit) {
  row_.timings[Timing::edit_delay].add(edit.delay);
  whole_run_.add(edit);
  since_change_.add(edit);
  for (Observer* observer : observers_) observer->on_edit(edit);
}

void Meter::start_over() {
  warming_up_ = false;
  owed_at_start_ = std::max(latest_ - row_.progress.reached, Duration());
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
  // A turn drops time that passed before it, so the first one may drop some from before the start.
  Duration& dropped = summary.progress.dropped;
  dropped = std::clamp(summary.wall - summary.progress.simulated,
                       std::max(dropped - owed_at_start_, Duration()), dropped);
  summary.progress.drift -= left_out_.progress.drift;
  for (const auto count :
       {&Progress::steps, &Progress::speed_limited_steps, &Progress::spin_limited_steps,
        &Progress::unbounced_steps, &Progress::capped_turns, &Progress::energy_gained_steps,
        &Progress::energy_lost_steps, &Progress::joint_apart_steps, &Progress::body_sunk_steps,
        &Progress::presses, &Progress::lost_presses, &Progress::doubled_presses})
    summary.progress.*count -= left_out_.progress.*count;
  return summary;
}

void Meter::end_rows_before(Time time) {
  for (; row_.time < time; row_.time += row_period) {
    row_.held = holding_ && row_.timings[Timing::frame].count == 0;
    row_.since_change = since_change_.figures();
    ended_.push_back(row_);
    row_.timings = {};
    row_.accuracy = {};
  }
}

void Meter::pass_on_rows(bool at_once) {
  auto row = ended_.begin();
  for (; row != ended_.end(); ++row) {
    const bool stepping = !row->paused && !row->world_was_held();
    if (!at_once && stepping && !steps_.row_is_known() && latest_ - row->time < longest_wait_)
      break;

    // The time since a pause or a hold began says nothing about the step that was to come.
    const Time now = at_once ? row->time : latest_;
    const RateGauge::Reading frames = frames_.close_row(!row->held, row->time);
    const RateGauge::Reading steps = steps_.close_row(stepping, now);
    row->main_fps = row->held ? last_row_.main_fps : frames.per_second.count;
    row->sim_fps = row->world_was_held() ? last_row_.sim_fps : steps.per_second.count;
    row->realtime_factor =
        row->world_was_held() ? last_row_.realtime_factor : steps.per_second.simulated_s;
    row->main_cpu = from_seconds(frames.total.busy_s);
    row->sim_cpu = from_seconds(simulator_cpu_.close_row(stepping, now).total.busy_s);
    last_row_ = *row;
    for (Observer* observer : observers_) observer->on_row(*row);
  }
  ended_.erase(ended_.begin(), row);
}

}  // namespace looplab
