#include "engine/experiment/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "engine/core/wording.hpp"

namespace looplab {
namespace {

/// Three or more numbers, of which none is "auto".
bool makes_an_axis(const Factor& factor) {
  const auto is_auto = [&](const Level& level) {
    return factor.setting->is_auto(level.changes[0].value);
  };
  return factor.numeric() && factor.levels.size() >= 3 &&
         std::ranges::none_of(factor.levels, is_auto);
}

/// The first factor that makes an axis; failing that, the first of all. Never `split`.
std::size_t x_factor(const Experiment& experiment, std::optional<std::size_t> split) {
  for (std::size_t i = 0; i < experiment.factors.size(); ++i) {
    if (i != split && makes_an_axis(experiment.factors[i])) return i;
  }
  return split == 0 ? 1 : 0;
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

/// "Step cost (ms)". Like `metric_label`, it is put together again from parts that can be
/// translated.
Text factor_label(const Factor& factor) {
  if (factor.setting != nullptr) {
    Text label("{} ({})", translated(factor.setting->label), translated(factor.setting->unit));
    if (label.english() == factor.name) return label;
  }
  return Text(translated(factor.name));
}

Chart empty_chart(const Experiment& experiment, const Metric& metric, std::size_t along) {
  Chart chart{.metric = &metric};
  if (experiment.factors.empty()) {
    chart.categories.push_back(experiment.name);
    return chart;
  }
  const Factor& factor = experiment.factors[along];
  chart.x_label = factor_label(factor);
  std::vector<double> values;
  const bool on_axis = makes_an_axis(factor);
  for (const Level& level : factor.levels) {
    if (on_axis) {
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

/// One metric, over some of an experiment's cases.
struct ChartSubject {
  const Experiment& experiment;
  std::span<const RunResult> results;
  const Metric& metric;
  const Metric* against;
  std::optional<std::size_t> split;  ///< a factor, of which only `level` is charted
  std::size_t level = 0;
};

std::string series_name(const ChartSubject& subject, const Case& which, std::size_t along) {
  std::string name;
  for (std::size_t i = 0; i < which.levels.size(); ++i) {
    if (i == along || i == subject.split) continue;
    name +=
        (name.empty() ? "" : ", ") + subject.experiment.factors[i].levels[which.levels[i]].label;
  }
  return name;
}

std::string short_label(const Factor& factor, std::size_t level) {
  const Level& which = factor.levels[level];
  if (!factor.numeric()) return which.label;
  const double value = which.changes[0].value;
  return factor.setting->is_auto(value) ? "auto" : tick_label(value);
}

/// Labels that would be written over each other become one.
std::vector<PointLabel> merged(const std::vector<PointLabel>& labels, const Chart& chart) {
  constexpr double close = 0.02;  // of an axis
  const Axis y = chart.value_axis(6);
  std::vector<PointLabel> apart;
  for (const PointLabel& label : labels) {
    const auto same = std::ranges::find_if(apart, [&](const PointLabel& other) {
      return std::abs(chart.x.share(label.x) - chart.x.share(other.x)) < close &&
             std::abs(y.share(label.y) - y.share(other.y)) < close;
    });
    if (same == apart.end()) {
      apart.push_back(label);
    } else {
      same->text += ", " + label.text;
    }
  }
  return apart;
}

void plot_against(Chart& chart, const Metric& against) {
  double low = 0;
  double high = 0;
  for (const Series& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      low = std::min(low, point.x);
      high = std::max(high, point.x);
    }
  }
  chart.x = Axis::spanning(low, high > low ? high + (high - low) * 0.03 : 1, 7);
  chart.x_label = metric_label(against);
}

Chart chart_of(const ChartSubject& subject) {
  const auto& [experiment, results, metric, against, split, only] = subject;
  const std::vector<Case> cases = experiment.cases();
  const std::size_t along = x_factor(experiment, split);
  Chart chart = against != nullptr ? Chart{.metric = &metric, .against = against}
                                   : empty_chart(experiment, metric, along);
  constexpr std::size_t most_labels = 12;  // more would crowd the chart
  const bool labelled =
      against != nullptr && !experiment.factors.empty() &&
      cases.size() / (split ? experiment.factors[*split].levels.size() : 1) <= most_labels;
  std::map<std::vector<std::size_t>, std::size_t> series_of;  // by the other factors' levels
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (split && cases[i].levels[*split] != only) continue;
    std::vector<std::size_t> others = cases[i].levels;
    const std::size_t level = others.empty() ? 0 : std::exchange(others[along], 0);
    const auto [entry, is_new] = series_of.emplace(others, chart.series.size());
    if (is_new) chart.series.push_back({series_name(subject, cases[i], along)});

    const Estimate found = estimate(experiment, cases[i], i, results, metric);
    chart.top = std::max({chart.top, found.high, found.published.value_or(0)});
    chart.bottom = std::min(chart.bottom, found.low);
    if (found.runs == 0) continue;
    auto x = static_cast<double>(level);
    if (against != nullptr) {
      const Estimate other = estimate(experiment, cases[i], i, results, *against);
      if (other.runs == 0) continue;
      x = other.median;
      if (labelled)
        chart.series[entry->second].labels.push_back(
            {x, found.median, short_label(experiment.factors[along], level)});
    } else if (!chart.bars()) {
      x = experiment.factors[along].levels[level].changes[0].value;
    }
    chart.series[entry->second].points.push_back({x, found});
  }
  for (Series& series : chart.series) {
    std::ranges::sort(series.points, {}, &ChartPoint::x);
    if (chart.has_crossings()) series.crossings = crossings_of(series.points);
  }
  if (against != nullptr) plot_against(chart, *against);
  if (labelled) {
    const Factor& factor = experiment.factors[along];
    chart.labelled = factor.setting != nullptr ? factor.setting->label : factor.name;
    for (Series& series : chart.series) series.labels = merged(series.labels, chart);
  }
  if (split) chart.part = experiment.factors[*split].levels[only].label;
  return chart;
}

}  // namespace

Text Chart::title() const {
  Text text = metric_label(*metric);
  if (against != nullptr) text = Text("{} vs {}", text, metric_label(*against));
  return part.empty() ? text : Text("{}: {}", text, translated(part));
}

Axis Chart::value_axis(int intervals) const {
  if (bottom < 0) return Axis::around(bottom, top, intervals);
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
    if (const double value = results[run].value(metric); !std::isnan(value))
      values.push_back(value);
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
  const auto factor = std::ranges::find(experiment.factors, experiment.split, &Factor::key);
  std::optional<std::size_t> split;
  if (!experiment.split.empty() && factor != experiment.factors.end() &&
      experiment.factors.size() > 1)
    split = factor - experiment.factors.begin();

  std::vector<Chart> charts;
  for (std::size_t i = 0; i < experiment.charts.size(); ++i) {
    const ChartOptions options =
        i < experiment.chart_options.size() ? experiment.chart_options[i] : ChartOptions{};
    for (std::size_t level = 0; level < (split ? factor->levels.size() : 1); ++level) {
      if (split && options.only && factor->levels[level].label != *options.only) continue;
      charts.push_back(
          chart_of({experiment, results, *experiment.charts[i], options.against, split, level}));
    }
  }
  return charts;
}

// A label is written again from its parts, and used only if its English is the metric's.
Text metric_label(const Metric& metric) {
  for (const TimingInfo& timing : timings) {
    if (!metric.label.starts_with(timing.label)) continue;
    for (const SpreadPart& part : spread_parts) {
      Text label("{}, {} (ms)", translated(timing.label), translated(part.key));
      if (label.english() == metric.label) return label;
    }
  }
  return Text(translated(metric.label));
}

Labeller labeller_for(const Metric& metric) {
  if (!metric.is_change()) return number_label;
  return [](double tick) { return Text(verbatim(percent_label(tick))); };
}

std::string value_text(double value, const Metric& metric) {
  if (metric.is_change()) return signed_percent(value);
  if (metric.whole && value == std::floor(value)) return fmt::format("{:.0f}", value);
  if (value != 0 && std::abs(value) < 0.1) return fmt::format("{:.4f}", value);
  return fmt::format("{:.{}f}", value,
                     std::abs(value) >= 10 || metric.whole || metric.is_frame_rate() ? 1 : 2);
}

}  // namespace looplab
