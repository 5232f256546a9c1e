#include "app/ui/kit/engine_labels.hpp"

#include "engine/settings/setting.hpp"

namespace looplab {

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

}  // namespace looplab
