#include "app/ui/kit/load_control.hpp"

#include "engine/core/wording.hpp"

namespace looplab {

void captured_load_card(Ui& ui, Stack& stack, Settings& settings) {
  if (settings.load == nullptr) return;
  const CapturedLoad& load = *settings.load;
  Rect row = stack.row(ui.px(22), ui.px(2));
  if (remove_button(ui, row.cut_right(ui.px(22)), "captured load", "Take this load off."))
    settings = settings.with_load(nullptr);
  ui.text(row, Text("Load: {}", printable(load.name())), TextStyle::strong, palette::main);
  ui.landmarks.state("load", printable(load.name()));

  stack.paragraph(Text("The game itself: {:.1f} FPS, 1% low {:.1f}.", load.fps, load.low_1_fps));
  for (const Text& assumption : load.assumptions) stack.paragraph(assumption);
  if (settings.clock == ClockKind::real)
    stack.paragraph(
        "This window's own drawing counts towards each frame, and slows it if it takes longer. "
        "Compare leaves it out.");
}

void choose_capture_button(Ui& ui, Stack& stack, std::vector<Action>& actions) {
  action_button(ui, stack.row(ui.control(30), ui.gap()),
                {"Open a capture…", "Take each frame's costs from a capture of your own game."},
                Action::open_capture, actions);
}

}  // namespace looplab
