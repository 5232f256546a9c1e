// The results so far as charts, and each of those as the figure that the report and the window
// draw.
#pragma once

#include "engine/experiment/experiment.hpp"
#include "engine/figure/figure.hpp"

namespace looplab {

/// Below this a game no longer looks smooth; the report says where each curve crosses it.
inline constexpr double playable_fps = 30;

/// The repeats of one case.
struct Estimate {
  int runs = 0;
  double median = 0;
  double low = 0;
  double high = 0;
  std::optional<double> published;
};

struct ChartPoint {
  double x = 0;  ///< the value of the setting or of `Chart::against`, or for bars the index of the
                 ///< category
  Estimate estimate;
};

/// Which level of a factor a point is, where the x axis does not say.
struct PointLabel {
  double x = 0;
  double y = 0;
  std::string text;  ///< such as "2, 3" for two points that coincide
};

struct Series {
  std::string name;
  std::vector<ChartPoint> points;  ///< by rising x; only those that have run
  std::vector<double> crossings;   ///< of `playable_fps`
  std::vector<PointLabel> labels;
};

struct Chart {
  const Metric* metric = nullptr;
  Text x_label;
  std::vector<std::string> categories;  ///< if there are any, this is a bar chart
  Axis x;
  double top = 0;  ///< the largest value, published ones included
  std::vector<Series> series;
  double bottom = 0;                ///< the smallest value, if it is under 0
  const Metric* against = nullptr;  ///< what the x axis shows, if not a setting
  std::string part;                 ///< the level that it is for, if the charts are split
  std::string labelled;             ///< the factor that the points' labels are of, if they have any

  Text title() const;
  bool bars() const { return !categories.empty(); }
  /// True if its lines tell where a setting brings a rate to `playable_fps`.
  bool has_crossings() const { return metric->is_frame_rate() && !bars() && against == nullptr; }
  /// Leaves rates that jitter just over a round cap within that cap's scale.
  Axis value_axis(int intervals) const;
};

/// `results` are in the order of the runs, and may be only the first ones.
Estimate estimate(const Experiment& experiment, const Case& which, std::size_t case_index,
                  std::span<const RunResult> results, const Metric& metric);

/// One for each metric that the experiment charts.
std::vector<Chart> charts_of(const Experiment& experiment, std::span<const RunResult> results);

Figure figure_of(const Chart& chart);

/// "Main FPS", or "Frame time, mean (ms)".
Text metric_label(const Metric& metric);
/// For the axis of its values.
Labeller labeller_for(const Metric& metric);
/// Three or four significant digits, for a label or a table.
std::string value_text(double value, const Metric& metric);

}  // namespace looplab
