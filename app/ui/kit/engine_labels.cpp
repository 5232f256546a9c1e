#include "app/ui/kit/engine_labels.hpp"

#include "engine/settings/setting.hpp"

namespace looplab {

// A label is written again from its parts, and used only if its English is the engine's.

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

Text chart_title(const Chart& chart) {
  const std::string_view title = chart.title;
  if (!title.starts_with(chart.metric->label)) return Text(translated(title));
  return Text("{}{}", metric_label(*chart.metric), title.substr(chart.metric->label.size()));
}

Text chart_x_label(const Chart& chart) {
  for (const Setting& setting : all_settings()) {
    if (!chart.x_label.starts_with(setting.label)) continue;
    Text label("{} ({})", translated(setting.label), translated(setting.unit));
    if (label.english() == chart.x_label) return label;
  }
  return Text(translated(chart.x_label));
}

}  // namespace looplab
