#include "engine/experiment/result.hpp"

#include <fmt/core.h>

namespace looplab {

std::span<const Metric> all_metrics() {
  static const std::vector<Metric> metrics = [] {
    std::vector<Metric> all;
    for (const SummaryField& field : summary_fields()) {
      all.push_back({std::string(field.key), std::string(field.label), field.whole, field.get});
    }
    for (std::size_t i = 0; i < timings.size(); ++i) {
      for (const SpreadPart& part : spread_parts) {
        all.push_back({fmt::format("{}_{}_ms", timings[i].key, part.key),
                       fmt::format("{}, {} (ms)", timings[i].label, part.key), false,
                       [i, ms = part.ms](const Summary& s) { return s.figures.timings[i].*ms; }});
      }
    }
    return all;
  }();
  return metrics;
}

RunResult result_of(const Summary& summary) {
  RunResult result{.state_hash = hash_text(summary.state_hash)};
  for (const Metric& metric : all_metrics()) result.values.push_back(metric.get(summary));
  return result;
}

}  // namespace looplab
