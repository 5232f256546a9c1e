// What one run of a sweep yields: its summary as a flat list of named numbers.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/metrics/summary.hpp"

namespace looplab {

class Json;

/// A column of results.csv, and what a chart can show.
struct Metric {
  std::string key;
  std::string label;
  bool whole = false;
  std::function<double(const Summary&)> get;
  int column_set = 1;  ///< that of its summary field or timing

  bool is_frame_rate() const { return key.ends_with("_fps"); }
  /// A relative change, which people read as a percentage.
  bool is_change() const { return key.ends_with("_change"); }
};

/// Every summary field; the mean, percentiles and maximum of every timing; and a step's length and
/// cost.
std::span<const Metric> all_metrics();

/// Throws `bad_value`, naming the nearest.
const Metric& metric_named(std::string_view key);
/// The same, but throws `bad_file` for that place.
const Metric& metric_named(std::string_view key, const Json& place);

struct RunResult {
  std::vector<double> values;  ///< in the order of `all_metrics`; some may be `no_value`
  std::string state_hash;
  double other_load = 0;  ///< cores that were busy with something else
  double took_s = 0;

  double value(const Metric& metric) const { return values.at(&metric - all_metrics().data()); }
};

RunResult result_of(const Summary& summary);

}  // namespace looplab
