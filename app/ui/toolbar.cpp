#include "app/ui/toolbar.hpp"

namespace looplab {
namespace {

/// Two interlocked loops, in the colours of the two threads.
void logo(Ui& ui, Rect& rect) {
  const Vec2 centre = rect.cut_left(ui.px(28), ui.gap()).centre();
  const Vec2 apart{5.5F * ui.scale(), 0};
  ui.canvas().AddCircle(centre - apart, 7.5F * ui.scale(), palette::main, 0, 2.5F * ui.scale());
  ui.canvas().AddCircle(centre + apart, 7.5F * ui.scale(), palette::simulator, 0,
                        2.5F * ui.scale());
  ui.flow(rect, "Looplab", TextStyle::title, palette::text);
  rect.cut_left(ui.pad());
}

}  // namespace

void toolbar(Ui& ui, Rect rect, const View& view, Requests& requests) {
  ui.fill(rect.cut_bottom(1), palette::line);
  rect = rect.inset(ui.pad(), ui.gap());
  logo(ui, rect);

  const bool roomy = rect.width() > ui.px(700);
  const auto width_of = [&](const Button& look) {
    return roomy || look.icon == Icon::none ? button_width(ui, look) : ui.px(36);
  };
  const auto left = [&](const Button& look, Action action) {
    action_button(ui, rect.cut_left(width_of(look), ui.px(6)), look, action, requests);
  };
  const auto right = [&](const Button& look, Action action) {
    action_button(ui, rect.cut_right(width_of(look), ui.px(6)), look, action, requests);
  };

  // Both faces take the same room, so that the buttons after them stay under the pointer.
  const Button resume{"Resume", "Let the world run again.", Icon::play, {}, true};
  const Button pause{"Pause", "Stop the world; frames go on.", Icon::pause};
  action_button(ui, rect.cut_left(width_of(resume), ui.px(6)), view.paused ? resume : pause,
                Action::toggle_pause, requests);
  left({"Step", "Pause, and take one physics step.", Icon::step}, Action::step_once);
  left({"Reset", "Start the world again with the current settings.", Icon::reset}, Action::reset);

  right({"Help", "Show the keys and what to try."}, Action::toggle_help);
  right({"Screenshot", "Save the window as a new PNG file.", Icon::camera}, Action::screenshot);
  right({"Export CSV", "Save everything measured so far as new CSV files.", Icon::save},
        Action::export_csv);

  if (view.settings.clock == ClockKind::modelled) {
    badge(ui, rect, "Modelled", palette::warning,
          "This run is on the virtual clock: its times come from a cost model.");
  }
}

}  // namespace looplab
