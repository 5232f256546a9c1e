#include "engine/core/version.hpp"
#include "engine/metrics/figures_json.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

std::string summary_json(const Summary& summary) {
  using namespace detail;
  const Settings settings = in_effect(summary.settings, summary.census);
  OrderedJson root{{"looplab", version()}, {"scene", summary.scene}, {"basis", basis_of(settings)}};
  for (const Setting& setting : all_settings()) {
    const double value = setting.get(settings);
    root[std::string(setting.column)] = setting.choices.empty()
                                            ? json_number(value, setting.field.whole)
                                            : OrderedJson(setting.reported(settings));
  }
  for (const Metric& metric : all_metrics()) {
    if (!metric.from_timing) root[metric.key] = json_number(metric.get(summary), metric.whole);
  }
  root["engine_version"] = about(settings.engine).version;
  root["state_hash"] = hash_text(summary.state_hash);
  for (std::size_t i = 0; i < timings.size(); ++i)
    root[std::string(timings[i].key) + "_ms"] = spread_json(summary.figures.timings[i]);
  root["histogram"] = {{"from_ms", Histogram::starts_ms},
                       {"frames", summary.figures.frame_histogram.counts},
                       {"steps", summary.figures.step_histogram.counts}};
  const CapturedLoad* load = settings.load;
  root["load"] = load != nullptr ? OrderedJson(load->name()) : nullptr;
  root["process"] =
      load != nullptr && !load->process.empty() ? OrderedJson(load->process) : nullptr;
  if (load != nullptr) root["assumptions"] = in_english(load->assumptions);
  return one_line(root);
}

}  // namespace looplab
