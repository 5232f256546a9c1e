#include "engine/capture/detail/frame_figures.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/core/wording.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/settings/setting.hpp"

namespace looplab::detail {
namespace {

template <class Row>
Spread spread_of_member(const std::deque<Row>& rows, float Row::* member) {
  Distribution values;
  for (const Row& row : rows) {
    if (!std::isnan(row.*member) && has_room(values.tally())) values.add(duration_of(row.*member));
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

void add_shown_figures(Capture& capture) {
  if (capture.shown.empty() || capture.is_sampled()) return capture.shown.clear();
  Distribution intervals;
  StutterGauge stutter;
  bool differ = capture.shown.size() + 1 < capture.frames.size() || capture.generated_frames;
  for (ShownFrame& shown : capture.shown) {
    // Generated frames may come after the last rendered one.
    shown.frame = std::min(shown.frame, static_cast<std::uint32_t>(capture.frames.size() - 1));
    if (!has_room(intervals.tally())) continue;
    const Duration interval = duration_of(shown.interval_ms);
    intervals.add(interval);
    stutter.add(interval);
    differ = differ || std::chrono::abs(interval - capture.frames[shown.frame].interval) >
                           std::chrono::microseconds(5);
  }
  capture.figures.shown_fps = intervals.tally().rate();
  capture.figures.shown_low_1_fps = intervals.low_rate(1);
  // Our own file gives back the figures of its run, whose stutter is that of the presents.
  if (!capture.is_own) capture.figures.stutter_share = stutter.share();
  if (!differ) capture.shown.clear();
}

/// A tool that cannot read the GPU's load writes zeros.
void add_gpu_load(Capture& capture) {
  RateOverFrames busy;
  for (const CapturedFrame& frame : capture.frames) {
    const Duration weight = capture.is_sampled() ? std::chrono::seconds(1) : frame.interval;
    if (!std::isnan(frame.gpu_load)) busy.add(frame.gpu_load * to_seconds(weight), weight);
  }
  if (busy.per_second() > 0) capture.gpu_load = busy.per_second();
}

constexpr std::array<std::string_view, 3> bases{"measured", "emulated", "modelled"};

double or_zero(double value) { return std::isnan(value) ? 0 : value; }

}  // namespace

Duration duration_of(float ms) { return Duration(100 * std::llround(double{ms} * 1e4)); }

void add_frame_figures(Capture& capture) {
  add_interval_figures(capture);
  add_shown_figures(capture);
  add_gpu_load(capture);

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
  spreads[Timing::frame_work] = spread_of_member(capture.frames, &CapturedFrame::processor_ms);
  spreads[Timing::gpu] = spread_of_member(capture.frames, &CapturedFrame::gpu_ms);
  spreads[Timing::animation_error] =
      spread_of_member(capture.frames, &CapturedFrame::animation_error_ms);
  if (capture.has_render_thread)
    spreads[Timing::submit] = spread_of_member(capture.details, &FrameDetail::render_ms);
  capture.processor_is_derived = capture.processor_is_derived && capture.has(Timing::frame_work);
}

void OwnFigures::add_to_sums(const RowValues& values, Duration interval) {
  using enum Field;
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
  if (!std::isnan(values[steps])) steps_.add(values[steps], interval);
  if (!std::isnan(values[simulated])) simulated_ms_.add(values[simulated], interval);
}

void OwnFigures::add(const RowNames& names, const RowValues& values, CapturedFrame& frame,
                     Chain& chain) {
  using enum Field;
  if (const std::string& its_basis = names.at(index_of(basis)); its_basis != last_basis_) {
    last_basis_ = its_basis;
    if (const auto found = std::ranges::find(bases, tidy(its_basis)); found != bases.end())
      basis_ = std::max(basis_, static_cast<std::size_t>(found - bases.begin()));
  }
  const std::string& its_loop = names.at(index_of(loop));
  if (loop_ != its_loop) loop_ = loop_ ? "" : its_loop;
  add_to_sums(values, frame.interval);

  double passed_ms = to_ms(frame.interval);
  if (values[shown_s] >= last_shown_s_) {
    const bool is_first_emulated =
        last_shown_s_ == 0 && !std::isnan(values[gpu]);  // see Statistics
    // The frame after a hold has no steps, and the hold is no time on the screen.
    const double since_ms =
        1000 * (values[shown_s] - std::exchange(last_shown_s_, values[shown_s]));
    if (!std::isnan(values[steps]) || !steps_.per_second()) passed_ms = since_ms;
    if (!is_first_emulated)
      chain.shown.push_back(
          {static_cast<float>(passed_ms), static_cast<std::uint32_t>(chain.details.size())});
  }
  if (!std::isnan(values[game]) && has_room(moved_)) {
    if (!judder_) judder_.emplace();
    judder_->add(from_ms(values[game]), from_ms(passed_ms));
    moved_.add(from_ms(std::abs(values[game]) + passed_ms));
  }
  FrameDetail& detail =
      chain.details.emplace_back(FrameDetail{.game_ms = static_cast<float>(values[game]),
                                             .passed_ms = static_cast<float>(passed_ms),
                                             .steps = static_cast<float>(values[steps])});

  const double parts = values[logic] + values[serial] + values[render];
  if (std::isnan(parts)) {  // a FrameMeter or an earlier release wrote it
    frame.processor_ms = static_cast<float>(std::abs(values[field_of(Timing::frame_work)]));
    return;
  }
  // A late wake-up holds up the main thread as work would.
  const double late = std::abs(or_zero(values[field_of(Timing::frame_lateness)]));
  frame.processor_ms = static_cast<float>(parts + late);
  detail.serial_ms = static_cast<float>(values[serial]);
  detail.render_ms = static_cast<float>(values[render] + late);
}

void OwnFigures::leave_out(const RowValues& values) {
  last_shown_s_ = std::fmax(last_shown_s_, values[Field::shown_s]);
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
  capture.own_loop = settings_in_loop_text(loop_.value_or(""));
}

}  // namespace looplab::detail
