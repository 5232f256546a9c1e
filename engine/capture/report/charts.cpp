#include "engine/capture/report/charts.hpp"

#include <algorithm>

#include "engine/capture/plot_points.hpp"
#include "engine/experiment/svg.hpp"

namespace looplab::svg {
namespace {

/// A legend, and a grid between two axes.
class Grid {
 public:
  struct Scale {
    Axis axis;
    std::string_view name;
    std::string (*label)(double) = tick_label;
  };

  /// An empty name is left out of the legend.
  Grid(std::span<const std::string> names, const Scale& x, const Scale& y, double height)
      : x_(x.axis), y_(y.axis) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!names[i].empty()) svg.legend_entry(shortened(names[i], 90), i, colour_of(i), false);
    }
    svg.text(8, svg.below_legend(), y.name, "start", faint);
    top_ = svg.below_legend() + 22;
    bottom_ = top_ + height;
    for (int i = 0; i < y_.tick_count(); ++i) {
      svg.line(left, y_at(y_.tick(i)), right, y_at(y_.tick(i)), i == 0 ? faint : grid);
      svg.text(left - 8, y_at(y_.tick(i)), y.label(y_.tick(i)), "end", faint);
    }
    for (int i = 0; i < x_.tick_count(); ++i) {
      svg.line(x_at(x_.tick(i)), bottom_, x_at(x_.tick(i)), bottom_ + 5, faint);
      svg.text(x_at(x_.tick(i)), bottom_ + 16, x.label(x_.tick(i)), "middle", faint);
    }
    svg.text((left + right) / 2, bottom_ + 38, x.name, "middle", faint);
  }

  double x_at(double x) const { return left + x_.share(x) * (right - left); }
  double y_at(double y) const { return bottom_ - y_.share(y) * (bottom_ - top_); }
  std::string place(CapturePoint point) const {
    return fmt::format("{:.1f} {:.1f}", x_at(point.x), y_at(point.y));
  }
  std::string finish(std::string_view title) const { return svg.finish(bottom_ + 54, title); }

  Svg svg;

 private:
  static constexpr double left = 58;

  Axis x_;
  Axis y_;
  double top_ = 0;
  double bottom_ = 0;
};

std::string bin_start(double bin) {
  const auto index = static_cast<std::size_t>(bin);
  return index < Histogram::starts_ms.size() ? tick_label(Histogram::starts_ms.at(index)) : "";
}

}  // namespace

std::string frame_time_chart(std::span<const Capture> captures,
                             std::span<const std::string> names) {
  const Axis seconds = Axis::spanning(0, longest_length_s(captures), 8);
  std::vector<std::vector<CapturePoint>> curves;
  double top = 0;
  for (const Capture& capture : captures) {
    for (const CapturePoint& point : curves.emplace_back(frame_time_curve(capture, seconds, 700)))
      top = std::max(top, point.y);
  }
  Grid plot(names, {seconds, "Time (s)"}, {Axis::up_to(top, 1, 6), "Frame time (ms)"}, 230);
  for (std::size_t i = 0; i < curves.size(); ++i) {
    std::string outline;
    for (const CapturePoint& point : curves[i])
      outline += (outline.empty() ? 'M' : 'L') + plot.place(point);
    plot.svg.path(outline, colour_of(i), 1, curves.size() > 1 ? 0.75 : 1);
  }
  return plot.finish("Frame time");
}

std::string histogram_chart(std::span<const Capture> captures, std::span<const std::string> names) {
  const auto [bins, percent] = histogram_axes(captures);
  Grid plot(names, {bins, "Frame time (ms)", bin_start}, {percent, "Share of frames (%)"}, 170);
  for (std::size_t i = 0; i < captures.size(); ++i) {
    for (std::size_t bin = 0; bin < Histogram::starts_ms.size(); ++bin) {
      const double share = histogram_percent(captures[i], bin);
      if (share == 0) continue;
      const auto [from, to] = histogram_bar(bin, i, captures.size());
      const double x = plot.x_at((from + to) / 2);
      plot.svg.line(x, plot.y_at(0), x, std::min(plot.y_at(share), plot.y_at(0) - 2), colour_of(i),
                    plot.x_at(to) - plot.x_at(from));
    }
  }
  return plot.finish("Histogram");
}

std::string cost_chart(std::span<const Capture> captures, std::span<const std::string> names) {
  std::vector<std::string> with_costs;
  with_costs.reserve(captures.size());
  for (std::size_t i = 0; i < captures.size(); ++i)
    with_costs.push_back(captures[i].gpu_bound_share ? names[i] : "");
  const Axis ms = cost_axis(captures);
  Grid plot(with_costs, {ms, "Processor time (ms)"}, {ms, "GPU time (ms)"}, 320);
  plot.svg.line(plot.x_at(0), plot.y_at(0), plot.x_at(ms.high), plot.y_at(ms.high), faint, 1, true);
  for (std::size_t i = 0; i < captures.size(); ++i) {
    std::string dots;
    for (const CapturePoint& point : cost_cloud(captures[i], ms, 120))
      dots += 'M' + plot.place(point) + "m-1.5 0h3";
    plot.svg.path(dots, colour_of(i), 3, 0.7);
  }
  return plot.finish("Processor against GPU");
}

}  // namespace looplab::svg
