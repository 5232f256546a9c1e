#include "engine/experiment/svg_chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/experiment/html.hpp"

namespace looplab {
namespace {

constexpr double width = 760;
constexpr double right = width - 28;
constexpr double letter_width = 7.2;  // a generous mean, at the chart's font size
constexpr const char* ink = "#1b222c";
constexpr const char* grid = "#dde2e8";
constexpr const char* faint = "#5b6675";

// Blue and orange come last: in the window they stand for the two threads.
constexpr std::array colours{"#008a64", "#b8508c", "#5548b0", "#7d7200",
                             "#444c57", "#0072b2", "#d55e00"};
constexpr std::array markers{"m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "m-4.5-4.5h9v9h-9z",
                             "m0-6l6 10h-12z", "m0-6l6 6l-6 6l-6-6z"};

const char* colour_of(std::size_t series) { return colours.at(series % colours.size()); }

/// At most `letters` long, cut between characters.
std::string shortened(std::string_view text, std::size_t letters) {
  if (text.size() <= letters) return std::string(text);
  while (letters > 0 && (text[letters] & 0xC0) == 0x80) --letters;
  return std::string(text.substr(0, letters)) + "…";
}

class Svg {
 public:
  void line(double x1, double y1, double x2, double y2, const char* colour, double thickness = 1,
            bool dashed = false) {
    body_ +=
        fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"{}/>)"
                    "\n",
                    x1, y1, x2, y2, colour, thickness, dashed ? R"( stroke-dasharray="5 4")" : "");
  }

  void text(double x, double y, std::string_view words, const char* anchor,
            const char* colour = ink) {
    body_ += fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}" stroke="#fff" stroke-width="3" paint-order="stroke">{}</text>)"
        "\n",
        x, y + 4.5, anchor, colour, escaped(words));
  }

  /// Hollow and larger for a published value, so that ours shows inside it.
  void marker(double x, double y, std::size_t series, const char* colour, bool hollow,
              std::string_view tip = {}) {
    body_ += fmt::format(
        R"svg(<path transform="translate({:.1f} {:.1f}) scale({})" d="{}" stroke="{}" fill="{}"><title>{}</title></path>)svg"
        "\n",
        x, y, hollow ? 1.55 : 0.75, markers.at(series % markers.size()), colour,
        hollow ? "none" : colour, escaped(tip));
  }

  std::string finish(double height, std::string_view title) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {:.0f}" role="img" )"
        R"(font-family="Inter, sans-serif" font-size="13"><title>{}</title>)"
        R"(<rect width="100%" height="100%" fill="#fff"/>)"
        "\n{}</svg>\n",
        width, height, escaped(title), body_);
  }

 private:
  std::string body_;
};

/// Returns the y below it.
double draw_legend(Svg& svg, const Chart& chart) {
  double x = 8;
  double y = 14;
  const auto entry = [&](const std::string& name, std::size_t series, const char* colour,
                         bool hollow) {
    const double needed = 40 + letter_width * static_cast<double>(name.size());
    if (x > 8 && x + needed > width) {
      x = 8;
      y += 22;
    }
    svg.marker(x + 8, y, series, colour, hollow);
    svg.text(x + 22, y, name, "start");
    x += needed;
  };
  bool published = false;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    const Series& series = chart.series[i];
    if (!series.name.empty()) entry(shortened(series.name, 90), i, colour_of(i), false);
    for (const ChartPoint& point : series.points) published = published || point.estimate.published;
  }
  if (published) entry("published (hollow)", 0, faint, true);
  return y + 22;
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

std::string svg_of(const Chart& chart) {
  Svg svg;
  const double top = draw_legend(svg, chart);
  const double height =
      chart.bars() ? draw_bars(svg, chart, top + 6) : draw_curves(svg, chart, top);
  return svg.finish(height, chart.metric->label);
}

}  // namespace looplab
