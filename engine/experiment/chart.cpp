#include "engine/experiment/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace looplab {
namespace {

/// The first number that takes three or more values; failing that, the first factor.
std::size_t x_factor(const Experiment& experiment) {
  const auto found = std::ranges::find_if(experiment.factors, [](const Factor& factor) {
    return factor.numeric() && factor.levels.size() >= 3;
  });
  return found == experiment.factors.end() ? 0 : found - experiment.factors.begin();
}

/// Load adds time to a frame, so between two points it is the frame time that is taken as linear.
std::vector<double> crossings_of(const std::vector<ChartPoint>& points) {
  std::vector<double> crossings;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const double a = points[i - 1].estimate.median;
    const double b = points[i].estimate.median;
    if ((a >= playable_fps) == (b >= playable_fps) || a <= 0 || b <= 0) continue;
    const double share = (1 / playable_fps - 1 / a) / (1 / b - 1 / a);
    crossings.push_back(std::lerp(points[i - 1].x, points[i].x, share));
  }
  return crossings;
}

Chart empty_chart(const Experiment& experiment, const Metric& metric) {
  Chart chart{.metric = &metric, .title = metric.label};
  if (experiment.factors.empty()) {
    chart.categories.push_back(experiment.name);
    return chart;
  }
  const Factor& factor = experiment.factors[x_factor(experiment)];
  chart.x_label = factor.name;
  std::vector<double> values;
  for (const Level& level : factor.levels) {
    if (factor.numeric() && factor.levels.size() >= 3) {
      values.push_back(level.changes[0].value);
    } else {
      chart.categories.push_back(level.label);
    }
  }
  if (!values.empty()) {
    const auto [low, high] = std::ranges::minmax(values);
    const double margin = (high - low) * 0.03;
    chart.x = Axis::spanning(low - margin, high + margin, 7);
  }
  return chart;
}

Chart chart_of(const Experiment& experiment, std::span<const RunResult> results,
               const Metric& metric) {
  const std::vector<Case> cases = experiment.cases();
  const std::size_t along = x_factor(experiment);
  Chart chart = empty_chart(experiment, metric);
  std::map<std::vector<std::size_t>, std::size_t> series_of;  // by the other factors' levels
  for (std::size_t i = 0; i < cases.size(); ++i) {
    std::vector<std::size_t> others = cases[i].levels;
    const std::size_t level = others.empty() ? 0 : std::exchange(others[along], 0);
    const auto [entry, is_new] = series_of.emplace(others, chart.series.size());
    if (is_new) chart.series.push_back({experiment.label_of(cases[i], along)});

    const Estimate found = estimate(experiment, cases[i], i, results, metric);
    chart.top = std::max({chart.top, found.high, found.published.value_or(0)});
    if (found.runs == 0) continue;
    const double x = chart.bars() ? static_cast<double>(level)
                                  : experiment.factors[along].levels[level].changes[0].value;
    chart.series[entry->second].points.push_back({x, found});
  }
  for (Series& series : chart.series) {
    std::ranges::sort(series.points, {}, &ChartPoint::x);
    if (metric.is_frame_rate() && !chart.bars()) series.crossings = crossings_of(series.points);
  }
  return chart;
}

}  // namespace

std::vector<std::pair<double, double>> Series::path() const {
  std::vector<std::pair<double, double>> corners;
  corners.reserve(points.size() + crossings.size());
  for (const ChartPoint& point : points) corners.emplace_back(point.x, point.estimate.median);
  for (const double x : crossings) corners.emplace_back(x, playable_fps);
  std::ranges::sort(corners);
  return corners;
}

Axis Chart::value_axis(int intervals) const {
  const double least = metric->is_frame_rate() ? playable_fps
                       : metric->whole         ? intervals
                       : top > 0               ? 0
                                               : 1;
  return Axis::up_to(top / 1.01, least, intervals);
}

Estimate estimate(const Experiment& experiment, const Case& which, std::size_t case_index,
                  std::span<const RunResult> results, const Metric& metric) {
  Estimate result;
  for (const PublishedValue& published : experiment.published) {
    const auto holds = [&](const SettingValue& v) {
      return v.setting->get(which.settings) == v.value;
    };
    if (published.metric == &metric && std::ranges::all_of(published.where, holds)) {
      result.published = published.value;
    }
  }
  std::vector<double> values;
  for (std::size_t run = case_index; run < results.size(); run += experiment.case_count()) {
    values.push_back(results[run].value(metric));
  }
  if (values.empty()) return result;
  std::ranges::sort(values);
  result.runs = static_cast<int>(values.size());
  result.median = (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
  result.low = values.front();
  result.high = values.back();
  return result;
}

std::vector<Chart> charts_of(const Experiment& experiment, std::span<const RunResult> results) {
  const auto split = std::ranges::find(experiment.factors, experiment.split, &Factor::key);
  std::vector<Chart> charts;
  for (const Metric* metric : experiment.charts) {
    if (experiment.split.empty() || split == experiment.factors.end() ||
        experiment.factors.size() == 1) {
      charts.push_back(chart_of(experiment, results, *metric));
      continue;
    }
    // Each part is the experiment without that factor, with the runs of one of its levels.
    const std::vector<Case> cases = experiment.cases();
    const auto factor = split - experiment.factors.begin();
    for (std::size_t level = 0; level < split->levels.size(); ++level) {
      Experiment part = experiment;
      for (const auto& [setting, value] : split->levels[level].changes)
        setting->set(part.base, value);
      part.factors.erase(part.factors.begin() + factor);
      std::vector<RunResult> runs;
      for (std::size_t run = 0; run < results.size(); ++run) {
        if (cases[run % cases.size()].levels[factor] == level) runs.push_back(results[run]);
      }
      charts.emplace_back(chart_of(part, runs, *metric)).title += ": " + split->levels[level].label;
    }
  }
  return charts;
}

std::string value_text(double value, const Metric& metric) {
  if (metric.whole && value == std::floor(value)) return fmt::format("{:.0f}", value);
  if (value > 0 && value < 0.1) return fmt::format("{:.4f}", value);
  return fmt::format("{:.{}f}", value,
                     value >= 10 || metric.whole || metric.is_frame_rate() ? 1 : 2);
}

}  // namespace looplab
