#include "engine/capture/detail/frame_figures.hpp"

#include <algorithm>
#include <cmath>

#include "engine/capture/detail/csv_header.hpp"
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

}  // namespace looplab::detail
