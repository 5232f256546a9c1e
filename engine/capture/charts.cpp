#include "engine/capture/charts.hpp"

#include <algorithm>
#include <cmath>

#include "engine/capture/detail/frame_figures.hpp"
#include "engine/figure/histogram_labels.hpp"

namespace looplab {
namespace {

std::vector<Point> frame_time_curve(const Capture& capture, const Axis& seconds, int columns) {
  std::vector<Point> curve;
  std::optional<int> column;
  Point low;
  Point high;
  const auto close_column = [&] {
    if (!column) return;
    curve.push_back(low.x < high.x ? low : high);
    if (low.y != high.y) curve.push_back(low.x < high.x ? high : low);
  };

  Time time{};
  std::size_t index = 0;
  for (const CapturedFrame& frame : capture.frames) {
    time = capture.is_sampled() ? capture.sampled_at[index++] : time + frame.interval;
    const Point point{to_seconds(time), to_ms(frame.interval)};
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

std::vector<Point> cost_cloud(const Capture& capture, const Axis& ms, int cells) {
  std::vector<Point> cloud;
  if (!capture.gpu_bound_share) return cloud;
  const auto side = static_cast<std::size_t>(cells) + 1;
  std::vector<bool> taken(side * side);
  const auto cell_of = [&](double value) {
    return static_cast<std::size_t>(ms.share(value) * cells);
  };
  for (const CapturedFrame& frame : capture.frames) {
    if (std::isnan(frame.processor_ms + frame.gpu_ms)) continue;
    const Point point{std::min<double>(frame.processor_ms, ms.high),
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

}  // namespace

Figure frame_time_chart(std::span<const Capture> captures, std::span<const std::string> names,
                        const Axis& seconds, int columns) {
  Figure figure{.title = Text("Frame time"), .x = scale_of(seconds, "Time (s)")};
  double top = 0;
  for (std::size_t i = 0; i < captures.size(); ++i) {
    figure.series.push_back({Text(verbatim(names[i])), Figure::Form::curve,
                             faded(paper::of_series(i), captures.size() > 1 ? 0.75F : 1),
                             Stroke::block, frame_time_curve(captures[i], seconds, columns)});
    for (const Point& point : figure.series.back().points) {
      if (point.x >= seconds.low) top = std::max(top, point.y);
    }
  }
  figure.y = scale_of(Axis::up_to(top, 1, 5), "Frame time (ms)");
  return figure;
}

Figure histogram_chart(std::span<const Capture> captures, std::span<const std::string> names) {
  constexpr auto bins = static_cast<double>(Histogram::starts_ms.size());
  constexpr double margin = 0.08;
  const double width = (1 - 2 * margin) / static_cast<double>(captures.size());
  Figure figure{.title = Text("Histogram"), .height = 170};
  double first = bins;
  double end = 0;
  double top = 0;
  for (std::size_t i = 0; i < captures.size(); ++i) {
    Figure::Series bars{Text(verbatim(names[i])), Figure::Form::boxes, paper::of_series(i)};
    for (std::size_t bin = 0; bin < Histogram::starts_ms.size(); ++bin) {
      const auto count = static_cast<double>(captures[i].figures.frame_histogram.counts.at(bin));
      if (count == 0) continue;
      const double percent = 100 * count / static_cast<double>(captures[i].frames.size());
      const auto x = static_cast<double>(bin);
      const double from = x + margin + width * static_cast<double>(i);
      bars.points.insert(bars.points.end(), {{from, percent}, {from + width, 0}});
      first = std::min(first, x);
      end = std::max(end, x + 1);
      top = std::max(top, percent);
    }
    figure.series.push_back(std::move(bars));
  }
  figure.x = scale_of({std::max(first - 1, 0.0), std::min(end + 1, bins), 1}, "Frame time (ms)",
                      bin_label);
  figure.y = scale_of(Axis::up_to(top, 10, 4), "Share of frames (%)");
  return figure;
}

Figure cost_chart(std::span<const Capture> captures, std::span<const std::string> names,
                  int cells) {
  const Axis ms = cost_axis(captures);
  Figure figure{.title = Text("Processor against GPU"),
                .x = scale_of(ms, "Processor time (ms)"),
                .y = scale_of(ms, "GPU time (ms)"),
                .height = 320};
  figure.add(Figure::Form::segments, {{}, paper::muted, Stroke::dashed},
             {{0, 0}, {ms.high, ms.high}});
  for (std::size_t i = 0; i < captures.size(); ++i) {
    figure.series.push_back({captures[i].gpu_bound_share ? Text(verbatim(names[i])) : Text(),
                             Figure::Form::specks, faded(paper::of_series(i), 0.8F), Stroke::block,
                             cost_cloud(captures[i], ms, cells)});
  }
  return figure;
}

bool have_costs(std::span<const Capture> captures) {
  return std::ranges::any_of(captures,
                             [](const Capture& c) { return c.gpu_bound_share.has_value(); });
}

double longest_length_s(std::span<const Capture> captures) {
  Duration longest{};
  for (const Capture& capture : captures) longest = std::max(longest, capture.length);
  return to_seconds(longest);
}

}  // namespace looplab
