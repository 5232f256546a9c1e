#include "engine/experiment/svg_chart.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/experiment/svg.hpp"

namespace looplab::svg {
namespace {

/// Returns the y below it.
double draw_legend(Svg& svg, const Chart& chart) {
  bool published = false;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    const Series& series = chart.series[i];
    if (!series.name.empty()) svg.legend_entry(shortened(series.name, 90), i, colour_of(i), false);
    for (const ChartPoint& point : series.points) published = published || point.estimate.published;
  }
  if (published) svg.legend_entry("published (hollow)", 0, faint, true);
  return svg.below_legend();
}

std::string tip_for(const Chart& chart, const Estimate& estimate) {
  return fmt::format("{} ({} to {})", value_text(estimate.median, *chart.metric),
                     value_text(estimate.low, *chart.metric),
                     value_text(estimate.high, *chart.metric));
}

double draw_curves(Svg& svg, const Chart& chart, double top) {
  svg.text(8, top, chart.metric->label, "start", faint);
  if (!chart.labelled.empty())
    svg.text(right, top, "Beside each point: " + shortened(chart.labelled, 40), "end", faint);
  top += 22;
  constexpr double left = 58;
  const double bottom = top + 230;
  const Axis values = chart.value_axis(6);
  const auto x_at = [&](double x) { return left + chart.x.share(x) * (right - left); };
  const auto y_at = [&](double y) { return bottom - values.share(y) * (bottom - top); };

  for (int i = 0; i < values.tick_count(); ++i) {
    svg.line(left, y_at(values.tick(i)), right, y_at(values.tick(i)),
             values.tick(i) == 0 ? faint : grid);
    svg.text(left - 8, y_at(values.tick(i)), tick_text(values.tick(i), *chart.metric), "end",
             faint);
  }
  for (int i = 0; i < chart.x.tick_count(); ++i) {
    svg.line(x_at(chart.x.tick(i)), bottom, x_at(chart.x.tick(i)), bottom + 5, faint);
    svg.text(x_at(chart.x.tick(i)), bottom + 16, tick_label(chart.x.tick(i)), "middle", faint);
  }
  svg.text((left + right) / 2, bottom + 38, chart.x_label, "middle", faint);
  if (chart.has_crossings()) {
    svg.line(left, y_at(playable_fps), right, y_at(playable_fps), ink, 1, true);
    svg.text(right, y_at(playable_fps) - 10, "30 FPS", "end");
  }

  for (std::size_t s = 0; s < chart.series.size(); ++s) {
    const auto path = chart.series[s].path();
    for (std::size_t i = 1; i < path.size(); ++i) {
      svg.line(x_at(path[i - 1].first), y_at(path[i - 1].second), x_at(path[i].first),
               y_at(path[i].second), colour_of(s), 2);
    }
    for (const auto& [x, estimate] : chart.series[s].points) {
      svg.line(x_at(x), y_at(estimate.low), x_at(x), y_at(estimate.high), colour_of(s), 1.5);
      for (const double end : {estimate.low, estimate.high}) {
        svg.line(x_at(x) - 4, y_at(end), x_at(x) + 4, y_at(end), colour_of(s));
      }
      svg.marker(x_at(x), y_at(estimate.median), s, colour_of(s), false, tip_for(chart, estimate));
      if (estimate.published) {
        svg.marker(x_at(x), y_at(*estimate.published), s, colour_of(s), true,
                   fmt::format("published: {}", *estimate.published));
      }
    }
    for (const PointLabel& label : chart.series[s].labels)
      svg.text(x_at(label.x) - 8, y_at(label.y) + 10, shortened(label.text, 30), "end",
               colour_of(s));
    for (const double x : chart.series[s].crossings) {
      svg.line(x_at(x), y_at(playable_fps), x_at(x), bottom, colour_of(s), 1, true);
      svg.text(x_at(x) + 5, bottom - 10 - 16 * static_cast<double>(s % 4), rounded_label(x),
               "start", colour_of(s));
    }
  }
  return bottom + 54;
}

double draw_bars(Svg& svg, const Chart& chart, double top) {
  constexpr std::size_t longest_name = 40;
  constexpr double bar_pitch = 16;
  std::size_t letters = 0;
  for (const std::string& name : chart.categories)
    letters = std::max(letters, std::min(name.size(), longest_name));
  const double left = 24 + letter_width * static_cast<double>(letters);
  const double pitch = bar_pitch * static_cast<double>(chart.series.size()) + 12;
  const double bottom = top + pitch * static_cast<double>(chart.categories.size());
  const Axis values = chart.value_axis(6);
  const auto x_at = [&](double value) { return left + values.share(value) * (right - 40 - left); };

  for (int i = 0; i < values.tick_count(); ++i) {
    svg.line(x_at(values.tick(i)), top, x_at(values.tick(i)), bottom,
             values.tick(i) == 0 ? faint : grid);
    svg.text(x_at(values.tick(i)), bottom + 12, tick_text(values.tick(i), *chart.metric), "middle",
             faint);
  }
  svg.text((left + right - 40) / 2, bottom + 34, chart.metric->label, "middle", faint);
  if (chart.metric->is_frame_rate()) {
    svg.line(x_at(playable_fps), top, x_at(playable_fps), bottom, ink, 1, true);
    svg.text(x_at(playable_fps), top - 8, "30 FPS", "middle");
  }
  for (std::size_t i = 0; i < chart.categories.size(); ++i) {
    svg.text(left - 12, top + pitch * (static_cast<double>(i) + 0.5),
             shortened(chart.categories[i], longest_name), "end");
  }
  for (std::size_t s = 0; s < chart.series.size(); ++s) {
    for (const auto& [category, estimate] : chart.series[s].points) {
      const double y = top + pitch * category + 6 + bar_pitch * (static_cast<double>(s) + 0.5);
      svg.line(x_at(0), y, x_at(estimate.median), y, colour_of(s), 4);
      svg.line(x_at(estimate.low), y, x_at(estimate.high), y, ink);
      for (const double end : {estimate.low, estimate.high})
        svg.line(x_at(end), y - 4, x_at(end), y + 4, ink);
      svg.marker(x_at(estimate.median), y, s, colour_of(s), false, tip_for(chart, estimate));
      if (estimate.published) svg.marker(x_at(*estimate.published), y, s, colour_of(s), true);
      svg.text(x_at(std::max(estimate.high, estimate.published.value_or(0))) + 11, y,
               value_text(estimate.median, *chart.metric), "start");
    }
  }
  return bottom + 50;
}

}  // namespace
}  // namespace looplab::svg

namespace looplab {

std::string svg_of(const Chart& chart) {
  using namespace svg;
  Svg svg;
  const double top = draw_legend(svg, chart);
  const double height =
      chart.bars() ? draw_bars(svg, chart, top + 6) : draw_curves(svg, chart, top);
  return svg.finish(height, chart.metric->label);
}

}  // namespace looplab
