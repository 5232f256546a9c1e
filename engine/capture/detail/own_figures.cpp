#include "engine/capture/detail/own_figures.hpp"

#include <algorithm>
#include <cmath>

#include "engine/capture/detail/frame_figures.hpp"
#include "engine/core/wording.hpp"

namespace looplab::detail {
namespace {

constexpr std::array<std::string_view, 3> bases{"measured", "emulated", "modelled"};

double or_zero(double value) { return std::isnan(value) ? 0 : value; }

}  // namespace

void OwnFigures::add(std::string_view its_basis, const RowValues& values, CapturedFrame& frame) {
  using enum Field;
  if (its_basis != last_basis_) {
    last_basis_ = its_basis;
    if (const auto* found = std::ranges::find(bases, tidy(its_basis)); found != bases.end())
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
  for (const Field field : {main_cpu, steps, simulated}) sums_[field] += or_zero(values[field]);
  for (std::size_t i = 0; i < frame_counts.size(); ++i)
    sums_[field_of_count(i)] += or_zero(values[field_of_count(i)]);
  has_steps_ = has_steps_ || !std::isnan(values[steps]);
  has_simulated_ = has_simulated_ || !std::isnan(values[simulated]);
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
  figures.main_cpu_s = sums_[main_cpu] / 1000;
  // The discarded frames are counted as in any tool's file.
  for (std::size_t i = 0; i < frame_counts.size(); ++i)
    figures.*frame_counts.at(i).total += std::llround(sums_[field_of_count(i)]);
  if (judder_) capture.judder_ms = judder_->mean_ms();
  if (has_steps_) capture.steps_per_s = sums_[steps] / to_seconds(capture.length);
  if (has_simulated_) capture.realtime_factor = sums_[simulated] / to_ms(capture.length);
  if (last_shown_s_ > shown_from_s_)
    figures.shown_fps = shown_frames_ / (last_shown_s_ - shown_from_s_);
}

}  // namespace looplab::detail
