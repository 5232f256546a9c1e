#include "engine/capture/charts.hpp"

#include <algorithm>
#include <cmath>

#include "engine/capture/detail/frame_figures.hpp"
#include "engine/capture/detail/patterns.hpp"
#include "engine/figure/histogram_labels.hpp"

namespace looplab {
namespace {

std::vector<Point> frame_time_curve(const Capture& capture, bool as_seen, const Axis& seconds,
                                    int columns) {
  std::vector<Point> curve;
  std::optional<int> column;
  Point low;
  Point high;
  const auto close_column = [&] {
    if (!column) return;
    curve.push_back(low.x < high.x ? low : high);
    if (low.y != high.y) curve.push_back(low.x < high.x ? high : low);
  };

  const detail::SeenFrames seen(capture);
  detail::FrameEnds ends(capture);
  for (std::size_t i = 0; i < (as_seen ? seen.size() : capture.frames.size()); ++i) {
    const Point point = as_seen ? Point{ends.seconds(seen.frame(i)), seen.ms(i)}
                                : Point{ends.seconds(i), to_ms(capture.frames[i].interval)};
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

/// Each gets a label at the start of what it marks.
void mark_findings(Figure& figure, const Capture& capture) {
  const Axis& seconds = figure.x.axis;
  for (const Finding& finding : capture.findings) {
    const Pen pen{{}, finding.info().is_fault ? paper::fault : paper::text, Stroke::dashed};
    std::optional<double> first_s;
    for (const Point& spot : finding.spots) {
      if (spot.x < seconds.low || spot.x > seconds.high) continue;
      figure.add(finding.cause == Cause::hitches ? Figure::Form::rings : Figure::Form::specks,
                 {{}, pen.colour}, {spot});
      if (!first_s) first_s = spot.x;
    }
    if (finding.level) {
      auto [from, to] = *finding.level;
      from.x = std::max(from.x, seconds.low);
      to.x = std::min(to.x, seconds.high);
      if (from.x >= to.x) continue;
      figure.add(Figure::Form::segments, pen, {from, to});
      first_s = from.x;
    }
    if (first_s) figure.markers.push_back({*first_s, Text(translated(finding.info().marks))});
  }
  std::ranges::sort(figure.markers, std::greater(), &Figure::Label::at);
}

}  // namespace

Figure frame_time_chart(std::span<const Capture> captures, std::span<const std::string> names,
                        const Axis& seconds, int columns, std::optional<std::size_t> marked) {
  Figure figure{.title = Text("Frame time"), .x = scale_of(seconds, "Time (s)")};
  const std::size_t on_top = marked.value_or(captures.size() - 1);
  const bool alone = captures.size() == 1;
  for (std::size_t i = 0; i < captures.size(); ++i) {
    const std::size_t which = i + 1 == captures.size() ? on_top : i < on_top ? i : i + 1;
    const Capture& capture = captures[which];
    if (alone && !capture.shown.empty()) {
      figure.series.push_back({Text("between presents"), Figure::Form::curve,
                               faded(paper::axis, 0.45F), Stroke::block,
                               frame_time_curve(capture, false, seconds, columns)});
    }
    figure.series.push_back({Text(verbatim(names[which])), Figure::Form::curve,
                             faded(paper::of_series(which), alone             ? 1
                                                            : which == marked ? 0.85F
                                                                              : 0.6F),
                             Stroke::block, frame_time_curve(capture, true, seconds, columns)});
  }
  if (marked) mark_findings(figure, captures[*marked]);
  double top = 0;
  for (const Figure::Series& series : figure.series) {
    for (const Point& point : series.points) {
      if (point.x >= seconds.low) top = std::max(top, point.y);
    }
  }
  top *= 1 + 0.15 * static_cast<double>(figure.markers.size());  // room for their labels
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

Axis time_span(std::span<const Capture> captures) {
  Time first = captures.empty() ? Time() : never;
  Time last{};
  for (const Capture& capture : captures) {
    first = std::min(first, capture.start);
    last = std::max(last, capture.start + capture.length);
  }
  return Axis::spanning(to_seconds(first), to_seconds(last), 8);
}

}  // namespace looplab
