#include "engine/capture/plot_points.hpp"

#include <algorithm>
#include <cmath>

#include "engine/capture/detail/frame_figures.hpp"

namespace looplab {

std::vector<CapturePoint> frame_time_curve(const Capture& capture, const Axis& seconds,
                                           int columns) {
  std::vector<CapturePoint> curve;
  std::optional<int> column;
  CapturePoint low;
  CapturePoint high;
  const auto close_column = [&] {
    if (!column) return;
    curve.push_back(low.x < high.x ? low : high);
    if (low.y != high.y) curve.push_back(low.x < high.x ? high : low);
  };

  Time time{};
  std::size_t index = 0;
  for (const CapturedFrame& frame : capture.frames) {
    time = capture.is_sampled() ? capture.sampled_at[index++] : time + frame.interval;
    const CapturePoint point{to_seconds(time), to_ms(frame.interval)};
    const auto its_column = static_cast<int>(
        std::clamp<double>(std::floor(seconds.share(point.x) * columns), -1, columns));
    if (its_column != column) close_column();
    if (its_column != column || its_column < 0) low = high = point;
    column = its_column;
    if (point.y < low.y) low = point;
    if (point.y > high.y) high = point;
    if (point.x > seconds.high) break;
  }
  close_column();
  return curve;
}

std::vector<CapturePoint> cost_cloud(const Capture& capture, const Axis& ms, int cells) {
  std::vector<CapturePoint> cloud;
  if (!capture.gpu_bound_share) return cloud;
  const auto side = static_cast<std::size_t>(cells) + 1;
  std::vector<bool> taken(side * side);
  const auto cell_of = [&](double value) {
    return static_cast<std::size_t>(ms.share(value) * cells);
  };
  for (const CapturedFrame& frame : capture.frames) {
    if (std::isnan(frame.processor_ms + frame.gpu_ms)) continue;
    const CapturePoint point{std::min<double>(frame.processor_ms, ms.high),
                             std::min<double>(frame.gpu_ms, ms.high)};
    const std::size_t cell = cell_of(point.x) * side + cell_of(point.y);
    if (!taken[cell]) cloud.push_back(point);
    taken[cell] = true;
  }
  return cloud;
}

Axis cost_axis(std::span<const Capture> captures) {
  double top = 0;
  for (const Capture& capture : captures) {
    if (!capture.gpu_bound_share) continue;
    // Our own pipelined and jobs loops work on more threads than `frame_work` covers.
    Distribution costs;
    for (const CapturedFrame& frame : capture.frames) {
      const double larger = std::fmax(frame.processor_ms, frame.gpu_ms);
      if (!std::isnan(larger) && detail::has_room(costs.tally())) costs.add(from_ms(larger));
    }
    top = std::max(top, costs.percentile_ms(99));
  }
  return Axis::up_to(1.1 * top, 1, 4);
}

double histogram_percent(const Capture& capture, std::size_t bin) {
  return 100 * static_cast<double>(capture.figures.frame_histogram.counts.at(bin)) /
         static_cast<double>(capture.frames.size());
}

HistogramAxes histogram_axes(std::span<const Capture> captures) {
  constexpr auto bins = static_cast<double>(Histogram::starts_ms.size());
  double first = bins;
  double end = 0;
  double top = 0;
  for (const Capture& capture : captures) {
    for (std::size_t bin = 0; bin < Histogram::starts_ms.size(); ++bin) {
      const double percent = histogram_percent(capture, bin);
      if (percent == 0) continue;
      first = std::min(first, static_cast<double>(bin));
      end = std::max(end, static_cast<double>(bin + 1));
      top = std::max(top, percent);
    }
  }
  return {{std::max(first - 1, 0.0), std::min(end + 1, bins), 1}, Axis::up_to(top, 10, 4)};
}

double longest_length_s(std::span<const Capture> captures) {
  Duration longest{};
  for (const Capture& capture : captures) longest = std::max(longest, capture.length);
  return to_seconds(longest);
}

}  // namespace looplab
