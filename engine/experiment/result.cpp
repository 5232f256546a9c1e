#include "engine/experiment/result.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/wording.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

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
