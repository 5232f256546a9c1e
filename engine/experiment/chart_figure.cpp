// figure_of
#include <algorithm>

#include "engine/experiment/chart.hpp"

namespace looplab {
namespace {

/// Each estimate as a symbol with whiskers and a tip, and a ring at its published value.
/// `place(x, value)` is where that lies in the figure.
template <class Place>
void add_estimates(Figure& figure, const Chart& chart, std::size_t index, Place place) {
  using Form = Figure::Form;
  const Metric& metric = *chart.metric;
  const Colour colour = paper::of_series(index);
  Figure::Series ranges{{}, Form::whiskers, chart.bars() ? paper::text : colour, Stroke::thin};
  Figure::Series medians{Text(translated(chart.series[index].name)), Form::symbols, colour};
  Figure::Series published{{}, Form::rings, colour};
  medians.symbol = published.symbol = index;
  for (const auto& [x, found] : chart.series[index].points) {
    ranges.points.insert(ranges.points.end(), {place(x, found.low), place(x, found.high)});
    medians.points.push_back(place(x, found.median));
    const Text where = chart.bars()
                           ? Text(translated(chart.categories.at(static_cast<std::size_t>(x))))
                       : chart.against != nullptr ? Text(verbatim(value_text(x, *chart.against)))
                                                  : number_label(x);
    const std::string low = value_text(found.low, metric);
    const std::string high = value_text(found.high, metric);
    std::vector<Text> lines{Text("{} at {}", value_text(found.median, metric), where),
                            found.runs == 1 ? Text("{} to {} in 1 run", low, high)
                                            : Text("{} to {} in {} runs", low, high, found.runs)};
    if (found.published) {
      published.points.push_back(place(x, *found.published));
      lines.emplace_back() = Text("Published: {:g}", *found.published);
      figure.tips.push_back({published.points.back(), {lines.back()}});
    }
    figure.tips.push_back({medians.points.back(), std::move(lines)});
  }
  figure.series.insert(figure.series.end(), {ranges, medians, published});
}

void add_playable_rule(Figure& figure, Point from, Point to, Vec2 caption_offset) {
  figure.add(Figure::Form::segments, {{}, paper::text, Stroke::dashed}, {from, to});
  figure.captions.push_back({to, caption_offset, Text("{:g} FPS", playable_fps)});
}

void add_curves(Figure& figure, const Chart& chart) {
  if (chart.has_crossings())
    add_playable_rule(figure, {chart.x.low, playable_fps}, {chart.x.high, playable_fps}, {-1, -10});
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    const Series& series = chart.series[i];
    const Colour colour = paper::of_series(i);
    Figure::Series line{.colour = colour, .symbol = i};
    for (const auto& [x, found] : series.points) line.points.push_back({x, found.median});
    for (const double x : series.crossings) {
      line.points.push_back({x, playable_fps});
      figure.add(Figure::Form::segments, {{}, colour, Stroke::dashed}, {{x, playable_fps}, {x, 0}});
      const Vec2 offset{5, -10 - 16 * static_cast<float>(i % 4)};
      figure.captions.push_back({{x, 0}, offset, Text(verbatim(rounded_label(x))), colour});
    }
    std::ranges::sort(line.points, {}, [](Point point) { return std::pair(point.x, point.y); });
    figure.series.push_back(std::move(line));
    add_estimates(figure, chart, i, [](double x, double value) { return Point{x, value}; });
    for (const auto& [x, y, text] : series.labels)
      figure.captions.push_back({{x, y}, {-8, 10}, Text(verbatim(text)), colour});
  }
}

/// A row for each category, from the top down, with a bar for each series.
void add_bars(Figure& figure, const Chart& chart) {
  const auto rows = static_cast<double>(chart.categories.size());
  const auto bars = static_cast<double>(chart.series.size());
  figure.has_rows = true;
  figure.height = static_cast<float>(rows * (22 * bars + 8));
  figure.y.axis = {0, rows};
  for (std::size_t i = 0; i < chart.categories.size(); ++i)
    figure.y.ticks.push_back(
        {rows - 0.5 - static_cast<double>(i), Text(translated(chart.categories[i]))});
  if (chart.metric->is_frame_rate())
    add_playable_rule(figure, {playable_fps, 0}, {playable_fps, rows}, {4, -6});
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    const auto place = [&](double row, double value) {
      return Point{value, rows - row - 0.15 - 0.7 * (static_cast<double>(i) + 0.5) / bars};
    };
    for (const auto& [row, found] : chart.series[i].points) {
      figure.add(Figure::Form::segments, {{}, paper::of_series(i), Stroke::wide},
                 {place(row, 0), place(row, found.median)});
      figure.captions.push_back(
          {place(row, std::max({0.0, found.high, found.published.value_or(0)})),
           {12, 0},
           Text(verbatim(value_text(found.median, *chart.metric)))});
    }
    add_estimates(figure, chart, i, place);
  }
}

}  // namespace

Figure figure_of(const Chart& chart) {
  Figure figure{.title = chart.title()};
  (chart.bars() ? figure.x : figure.y) =
      scale_of(chart.value_axis(6), metric_label(*chart.metric), labeller_for(*chart.metric));
  if (chart.bars()) {
    add_bars(figure, chart);
  } else {
    figure.x = scale_of(chart.x, chart.x_label);
    add_curves(figure, chart);
  }
  if (std::ranges::any_of(figure.series, [](const Figure::Series& each) {
        return each.form == Figure::Form::rings && !each.points.empty();
      }))
    figure.add(Figure::Form::rings, {"published (hollow)", paper::muted}, {});
  figure.remarks = {Text("Medians; whiskers span all runs")};
  if (!chart.labelled.empty())
    figure.remarks.emplace_back() = Text("Beside each point: {}", translated(chart.labelled));
  return figure;
}

}  // namespace looplab
