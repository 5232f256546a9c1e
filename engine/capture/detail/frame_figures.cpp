#include "engine/capture/detail/frame_figures.hpp"

#include <algorithm>
#include <cmath>

#include "engine/capture/detail/csv_header.hpp"
#include "engine/core/wording.hpp"
#include "engine/metrics/summary.hpp"

namespace looplab::detail {
namespace {

Spread spread_of_member(const Capture& capture, float CapturedFrame::* member) {
  Distribution values;
  for (const CapturedFrame& frame : capture.frames) {
    if (!std::isnan(frame.*member) && has_room(values.tally()))
      values.add(duration_of(frame.*member));
  }
  return spread_of(values);
}

/// Samples are taken at even times, so they meet a long frame more often than a short one. The mean
/// of their rates allows for that, where the mean of their times would not.
double mean_rate_of_samples(const Capture& capture) {
  double sum = 0;
  double count = 0;
  for (const CapturedFrame& frame : capture.frames) {
    if (frame.interval == Duration::zero()) continue;
    sum += 1 / to_seconds(frame.interval);
    ++count;
  }
  return sum / count;
}

void add_interval_figures(Capture& capture) {
  Figures& figures = capture.figures;
  Distribution intervals;
  StutterGauge stutter;
  for (const CapturedFrame& frame : capture.frames) {
    intervals.add(frame.interval);
    stutter.add(frame.interval);
    figures.frame_histogram.add(frame.interval);
  }
  figures.timings[Timing::frame] = spread_of(intervals);
  if (capture.is_sampled()) {
    figures.main_fps = mean_rate_of_samples(capture);
    Spread& spread = figures.timings[Timing::frame];
    spread.p95_ms = spread.p99_ms = spread.max_ms = spread.total_ms = no_value;
    return;
  }
  figures.main_fps = intervals.tally().rate();
  figures.low_1_fps = intervals.low_rate(1);
  figures.low_01_fps = intervals.low_rate(0.1);
  figures.stutter_share = stutter.share();
}

constexpr std::array<std::string_view, 3> bases{"measured", "emulated", "modelled"};

double or_zero(double value) { return std::isnan(value) ? 0 : value; }

}  // namespace

Duration duration_of(float ms) { return Duration(100 * std::llround(double{ms} * 1e4)); }

void add_frame_figures(Capture& capture) {
  add_interval_figures(capture);

  // A tool that could not measure a time writes zeros. And with no GPU time beside it, the time
  // outside the present would pass for all of a frame's cost.
  const bool has_gpu = std::ranges::any_of(
      capture.frames, [](const CapturedFrame& frame) { return frame.gpu_ms > 0; });
  const bool has_processor =
      capture.processor_is_derived
          ? has_gpu
          : capture.tool == own_tool ||
                std::ranges::any_of(capture.frames, [](const CapturedFrame& frame) {
                  return frame.processor_ms > 0;
                });
  double both = 0;
  double gpu_bound = 0;
  for (CapturedFrame& frame : capture.frames) {
    if (!has_gpu) frame.gpu_ms = CapturedFrame::unknown;
    if (!has_processor) frame.processor_ms = CapturedFrame::unknown;
    both += std::isnan(frame.gpu_ms + frame.processor_ms) ? 0 : 1;
    gpu_bound += frame.gpu_ms > frame.processor_ms ? 1 : 0;
  }
  if (both > 0) capture.gpu_bound_share = gpu_bound / both;

  PerTiming<Spread>& spreads = capture.figures.timings;
  spreads[Timing::frame_work] = spread_of_member(capture, &CapturedFrame::processor_ms);
  spreads[Timing::gpu] = spread_of_member(capture, &CapturedFrame::gpu_ms);
  spreads[Timing::animation_error] = spread_of_member(capture, &CapturedFrame::animation_error_ms);
  capture.processor_is_derived = capture.processor_is_derived && capture.has(Timing::frame_work);
}

void OwnFigures::add(std::string_view its_basis, const RowValues& values, CapturedFrame& frame) {
  using enum Field;
  if (its_basis != last_basis_) {
    last_basis_ = its_basis;
    if (const auto found = std::ranges::find(bases, tidy(its_basis)); found != bases.end())
      basis_ = std::max(basis_, static_cast<std::size_t>(found - bases.begin()));
  }
  for (std::size_t i = 0; i < timings.size(); ++i) {
    const auto timing = static_cast<Timing>(i);
    const double ms = values[timing == Timing::gpu ? gpu : field_of(timing)];
    Distribution& all = distributions_.at(i);
    if (std::isnan(ms) || !has_room(all.tally())) continue;
    if (timing == Timing::press_latency || timing == Timing::latency_read_wait) {
      // The row has the mean over all the moments at which its presses could have come.
      const double wait_ms = std::min(or_zero(values[field_of(Timing::latency_read_wait)]), ms);
      all.add_range(from_ms(ms - wait_ms), from_ms(2 * wait_ms));
    } else {
      all.add(from_ms(ms));
    }
  }
  sums_[main_cpu] += or_zero(values[main_cpu]);
  has_cpu_ = has_cpu_ || !std::isnan(values[main_cpu]);
  for (std::size_t i = 0; i < frame_counts.size(); ++i)
    sums_[field_of_count(i)] += or_zero(values[field_of_count(i)]);
  if (!std::isnan(values[steps])) steps_.add(values[steps], frame.interval);
  if (!std::isnan(values[simulated])) simulated_ms_.add(values[simulated], frame.interval);
  if (!std::isnan(values[game])) {
    if (!judder_) judder_.emplace();
    judder_->add(from_ms(values[game]), frame.interval);
  }
  if (!std::isnan(values[shown_s])) {
    ++shown_frames_;
    last_shown_s_ = values[shown_s];
  }

  const double parts = values[logic] + values[serial] + values[render];
  if (std::isnan(parts)) {  // a FrameMeter or an earlier release wrote it
    frame.processor_ms = static_cast<float>(std::abs(values[field_of(Timing::frame_work)]));
    return;
  }
  // A late wake-up holds up the main thread as work would.
  const double late = std::abs(or_zero(values[field_of(Timing::frame_lateness)]));
  frame.processor_ms = static_cast<float>(parts + late);
  frame.serial_ms = static_cast<float>(values[serial]);
  frame.render_ms = static_cast<float>(values[render] + late);
}

void OwnFigures::leave_out(const RowValues& values) {
  shown_from_s_ = std::fmax(shown_from_s_, values[Field::shown_s]);
}

void OwnFigures::add_to(Capture& capture) const {
  using enum Field;
  capture.basis = bases.at(basis_);
  Figures& figures = capture.figures;
  for (std::size_t i = 0; i < timings.size(); ++i) {
    if (distributions_.at(i).tally().count > 0)
      figures.timings.at(i) = spread_of(distributions_.at(i));
  }
  figures.main_cpu_s = has_cpu_ ? sums_[main_cpu] / 1000 : no_value;
  // The discarded frames are counted as in any tool's file.
  for (std::size_t i = 0; i < frame_counts.size(); ++i)
    figures.*frame_counts.at(i).total += std::llround(sums_[field_of_count(i)]);
  if (judder_) capture.judder_ms = judder_->mean_ms();
  capture.steps_per_s = steps_.per_second();
  capture.realtime_factor = simulated_ms_.per_second(1000);
  if (last_shown_s_ > shown_from_s_)
    figures.shown_fps = shown_frames_ / (last_shown_s_ - shown_from_s_);
}

}  // namespace looplab::detail
