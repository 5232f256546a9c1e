#include "app/ui/kit/load_control.hpp"

#include "engine/core/wording.hpp"

namespace looplab {

bool captured_load_card(Ui& ui, Stack& stack, Settings& settings) {
  if (settings.load == nullptr) return false;
  const CapturedLoad& load = *settings.load;
  Rect row = stack.row(ui.px(22), ui.px(2));
  if (remove_button(ui, row.cut_right(ui.px(22)), "captured load", "Take this load off."))
    settings.load = nullptr;
  ui.text(row, Text("Load: {}", printable(load.name())), TextStyle::strong, palette::main);
  ui.landmarks.state("load", printable(load.name()));

  stack.paragraph(Text("The game itself: {:.1f} FPS, 1% low {:.1f}.", load.fps, load.low_1_fps));
  for (const std::string_view assumption : load.assumptions)
    stack.paragraph(translated(assumption));
  if (settings.clock == ClockKind::real)
    stack.paragraph(
        "This window's own drawing counts towards each frame, and slows it if it takes longer. "
        "Compare leaves it out.");
  const bool capped = settings.cap_holds_load();
  const bool waits = settings.load_waits_for_gpu();
  if (!capped && !waits) return false;
  stack.paragraph(
      translated(
          capped && waits
              ? "Here the frame cap holds it back, and so does having only one frame in flight."
          : capped
              ? "Here the frame cap holds it back."
              : "With one frame in flight the processor waits for the GPU, unlike in most games."),
      palette::warning);
  return button(
      ui, stack.row(ui.control(26), ui.gap()),
      {"Let it run freely", "Take off the frame cap, and let the processor and the GPU overlap."});
}

void lift_limits(Settings& settings) {
  if (settings.cap_holds_load()) settings.fps = 0;
  if (settings.load_waits_for_gpu()) settings.frames_in_flight = 2;
}

void choose_capture_button(Ui& ui, Stack& stack, std::vector<Action>& actions) {
  action_button(ui, stack.row(ui.control(30), ui.gap()),
                {"Open a capture…", "Take each frame's costs from a capture of your own game."},
                Action::open_capture, actions);
}

}  // namespace looplab
