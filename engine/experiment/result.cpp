#include "engine/experiment/result.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/wording.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

double step_length_ms(const Summary& summary) {
  const Progress& done = summary.progress;
  return done.steps > 0 ? to_ms(done.simulated) / static_cast<double>(done.steps) : no_value;
}

double cost_per_second_ms(const Summary& summary) {
  return summary.figures.timings[Timing::step].mean_ms * 1000 / step_length_ms(summary);
}

}  // namespace

std::span<const Metric> all_metrics() {
  static const std::vector<Metric> metrics = [] {
    std::vector<Metric> all;
    for (const SummaryField& field : summary_fields()) {
      all.push_back({std::string(field.key), std::string(field.label), field.whole, field.get,
                     field.column_set});
    }
    for (std::size_t i = 0; i < timings.size(); ++i) {
      for (const SpreadPart& part : spread_parts) {
        all.push_back({fmt::format("{}_{}_ms", timings[i].key, part.key),
                       fmt::format("{}, {} (ms)", timings[i].label, part.key), false,
                       [i, ms = part.ms](const Summary& s) { return s.figures.timings[i].*ms; },
                       timings[i].column_set});
      }
    }
    all.push_back({"step_length_ms", "Step length (ms)", false, step_length_ms, 3});
    all.push_back({"cost_per_second_ms", "Cost (ms for each simulated second)", false,
                   cost_per_second_ms, 3});
    return all;
  }();
  return metrics;
}

const Metric& metric_named(std::string_view key) {
  const auto found = std::ranges::find(all_metrics(), key, &Metric::key);
  if (found != all_metrics().end()) return *found;
  std::vector<std::string_view> keys;
  for (const Metric& metric : all_metrics()) keys.push_back(metric.key);
  throw Error(
      ErrorCode::bad_value,
      fmt::format("unknown metric {}; {}", in_quotes(key),
                  advice_for(key, keys, "the metrics are named like the columns of results.csv")));
}

const Metric& metric_named(std::string_view key, const Json& place) {
  try {
    return metric_named(key);
  } catch (const Error& problem) {
    place.fail(problem.what());
  }
}

RunResult result_of(const Summary& summary) {
  RunResult result{.state_hash = hash_text(summary.state_hash)};
  for (const Metric& metric : all_metrics()) result.values.push_back(metric.get(summary));
  return result;
}

}  // namespace looplab
