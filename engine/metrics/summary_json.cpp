#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/core/version.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

using OrderedJson = nlohmann::ordered_json;

double rounded(double value) { return std::round(value * 1e6) / 1e6; }

OrderedJson number(double value, bool whole) {
  if (std::isnan(value)) return nullptr;
  return whole ? OrderedJson(std::llround(value)) : OrderedJson(rounded(value));
}

}  // namespace

std::string summary_json(const Summary& summary) {
  const Settings settings = in_effect(summary.settings, summary.census);
  OrderedJson root{{"looplab", version()}, {"scene", summary.scene}, {"basis", basis_of(settings)}};
  for (const Setting& setting : all_settings()) {
    const double value = setting.get(settings);
    root[std::string(setting.column)] = setting.choices.empty()
                                            ? number(value, setting.field.whole)
                                            : OrderedJson(setting.format(value));
  }
  for (const SummaryField& field : summary_fields()) {
    root[std::string(field.key)] = number(field.get(summary), field.whole);
  }
  root["engine_version"] = about(settings.engine).version;
  root["state_hash"] = hash_text(summary.state_hash);
  for (std::size_t i = 0; i < timings.size(); ++i) {
    const Spread& spread = summary.figures.timings[i];
    OrderedJson& parts = root[std::string(timings[i].key) + "_ms"];
    parts["count"] = spread.count;
    for (const SpreadPart& part : spread_parts)
      parts[std::string(part.key)] = rounded(spread.*part.ms);
    parts["total"] = rounded(spread.total_ms);
  }
  root["histogram"] = {{"from_ms", Histogram::starts_ms},
                       {"frames", summary.figures.frame_histogram.counts},
                       {"steps", summary.figures.step_histogram.counts}};
  return root.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

}  // namespace looplab
