#include "app/ui/lessons/diagrams.hpp"

#include "engine/core/wording.hpp"

namespace looplab {
namespace {

bool depicts(Diagram diagram, const Settings& settings) {
  if (diagram == Diagram::buffers)
    return settings.has_simulator() &&
           (settings.handoff == HandoffKind::latest || settings.handoff == HandoffKind::swap);
  return !settings.steps_on_own_thread() && settings.policy() == StepPolicy::accumulator;
}

}  // namespace

void DiagramPanel::show(Ui& ui, Rect rect, Diagram diagram, const FrameRun& newest, bool paused) {
  const bool live = depicts(diagram, newest.settings);
  const auto play_again = [&] {
    if (newest.count > 0) run_ = newest;
    time_s_ = 0;
  };
  if (!live) clear();
  if (live && newest.count >= 2 && (run_.count == 0 || run_.settings != newest.settings))
    play_again();
  if (!paused) time_s_ += ImGui::GetIO().DeltaTime;

  ui.card(rect);
  ui.landmarks.place("diagram", {}, rect);
  rect = rect.inset(ui.px(10), ui.px(6));
  Rect head = rect.cut_top(ui.px(18), ui.tight());
  const bool buffers = diagram == Diagram::buffers;
  ui.flow(head, translated(buffers ? "The three buffers" : "The accumulator"), TextStyle::strong,
          palette::text);
  if (run_.count == 0) {
    if (live) return;
    const TextView why = translated(
        buffers ? "This hand-off does not trade three buffers, so there is nothing to draw here."
                : "This loop has no accumulator. It appears here when one thread "
                  "uses that policy.");
    if (ui.text_width(why) <= rect.width()) {
      ui.text(rect, why, TextStyle::body, palette::muted, Align::centre);
    } else {
      ui.paragraph(rect, why, TextStyle::body, palette::muted);
    }
    return;
  }
  const std::string first = with_thousands(run_.frames().front().number);
  const std::string last = with_thousands(run_.frames().back().number);
  if (!ui.phone() || !buffers) {
    ui.flow(head,
            ui.phone() ? Text("Slowed down")
                       : Text("Frames {} to {} of this run, slowed down", first, last),
            TextStyle::small, palette::muted, Align::right);
  }
  if (buffers) ui.text(head, "Green is the newest snapshot.", TextStyle::small, palette::touched);

  const auto draw = buffers ? buffer_diagram : accumulator_diagram;
  constexpr double longest_s = 20;
  if (time_s_ < longest_s && draw(ui, rect, run_, time_s_)) return;
  play_again();
  draw(ui, rect, run_, 0);
}

}  // namespace looplab
