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

TextView basis_note(const Settings& settings) {
  if (settings.load != nullptr) return "Modelled from a capture.";
  return translated(settings.clock == ClockKind::modelled ? "Modelled on the virtual clock."
                    : settings.emulated()                 ? "Measured on an emulated phone."
                    : settings.has_render_queue() ? "Measured with an emulated GPU and display."
                                                  : "Measured in real time.");
}

Text loop_in_words(const Settings& settings) {
  const auto choice = [](std::string_view name, auto value) {
    return translated(setting_named(name).choices.at(static_cast<std::size_t>(value)));
  };
  const bool multi = settings.has_simulator();
  Text words("{}, {}", choice("mode", settings.mode), choice("step", settings.policy()));
  if (multi || settings.policy() != StepPolicy::delta)
    words = Text("{} at {:g} Hz", words, settings.hz);
  if (multi) words = Text("{}, {}", words, choice("handoff", settings.handoff));
  if (settings.smoothing != Smoothing::none)
    words = Text("{}, {}", words, choice("smoothing", settings.smoothing));
  if (settings.delta_filter != DeltaFilterKind::none && settings.steps_by_frame_time())
    words = Text("{}, {} filter", words, choice("delta-filter", settings.delta_filter));
  if (settings.display_hz > 0)
    words = Text("{}, {}", words, choice("swapchain", settings.swapchain));
  if (settings.has_render_queue() && settings.in_flight() > 1)
    words = Text("{}, {} in flight", words, settings.in_flight());
  if (settings.has_render_queue() && settings.pacing == Pacing::late)
    words = Text("{}, {}", words, choice("pacing", settings.pacing));
  return words;
}

Plot::Labeller labeller_for(const Metric& metric) {
  if (!metric.is_change()) return number_label;
  return [](double tick) { return Text(verbatim(percent_label(tick))); };
}

Text chart_title(const Chart& chart) {
  Text title = metric_label(*chart.metric);
  if (chart.against != nullptr) title = Text("{} vs {}", title, metric_label(*chart.against));
  return chart.part.empty() ? title : Text("{}: {}", title, translated(chart.part));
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
