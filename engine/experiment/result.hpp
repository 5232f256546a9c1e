// What one run of a sweep yields: its summary as a flat list of named numbers.
#pragma once

#include <string>
#include <vector>

#include "engine/metrics/summary.hpp"

namespace looplab {

class Json;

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
