#include "app/ui/shell/help_overlay.hpp"

#include "app/tools/actions.hpp"
#include "app/ui/kit/dialog.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/version.hpp"

namespace looplab {
namespace {

constexpr std::array<TextView, 5> things_to_try{
    "1.  Raise Overload. Main FPS falls, while the simulator on its own thread keeps its rate.",
    "2.  Switch to Single thread. Steps grow as long as the frames, and bodies cross the walls.",
    "3.  Under More settings, choose the accumulator. The escapes stop: the short step is the "
    "cure, not the "
    "thread.",
    "4.  Click a cross on the wall to replay that escape. Compare shows loops side by side.",
    "5.  Press Scenes for another scene, or make your own on the Build page.",
};

constexpr std::array<std::array<TextView, 2>, 3> gestures{{
    {"Left drag", "Throw a body, or pan"},
    {"Right drag", "Pan"},
    {"Wheel", "Zoom"},
}};

void key_line(Ui& ui, Rect rect, TextView key, TextView help) {
  Rect cap = rect.cut_left(ui.px(92), ui.gap());
  cap = cap.cut_right(std::max(ui.text_width(key, TextStyle::small) + ui.pad(), ui.px(24)));
  ui.rounded(cap, palette::hovered);
  ui.text(cap, key, TextStyle::small, palette::text, Align::centre);
  ui.text(rect, help);
}

void lesson_keys(Ui& ui, Stack& stack) {
  constexpr std::array<std::array<TextView, 2>, 8> keys{{
      {"→", "Next"},
      {"←", "Back"},
      {"1–4", "Predict"},
      {"↑ ↓", "Move the control"},
      {"R", "Start the step again"},
      {"C", "Show or hide the code"},
      {"Home End", "Scroll a long text"},
      {"Esc", "All lessons"},
  }};
  const auto line = [&](TextView key, TextView help) {
    key_line(ui, stack.row(ui.px(22), ui.tight()), key, help);
  };
  for (const auto& [key, help] : keys) line(key, help);
  for (const Action action : {Action::toggle_pause, Action::toggle_presentation,
                              Action::switch_theme, Action::next_language})
    line(shortcut_for(action).key_name, shortcut_for(action).help);
}

void contents(Ui& ui, Stack& stack) {
  stack.heading("Try this");
  for (const TextView line : things_to_try) ui.text(stack.row(ui.px(20), ui.px(2)), line);
  stack.row(0, ui.gap());
  stack.divider();
  stack.heading("Keys and pointer");

  const std::span<const Shortcut> keys = shortcuts();
  const std::size_t count = keys.size() + gestures.size();
  const std::size_t rows = (count + 2) / 3;
  for (std::size_t row = 0; row < rows; ++row) {
    const Rect line = stack.row(ui.px(21), ui.px(2));
    for (std::size_t i = row; i < count; i += rows) {
      const Rect cell = line.column(i / rows, 3, ui.gap());
      if (i < keys.size()) {
        key_line(ui, cell, keys[i].key_name, keys[i].help);
      } else {
        key_line(ui, cell, gestures.at(i - keys.size())[0], gestures.at(i - keys.size())[1]);
      }
    }
  }
}

}  // namespace

void help_overlay(Ui& ui, Rect window, HelpTopic topic, bool& open) {
  if (!open) return;
  const Dialog card(ui, "help", window,
                    topic == HelpTopic::lessons ? Vec2{420, 406} : Vec2{900, 572});
  if (card.clicked_outside()) open = false;
  Rect dialog = card.rest;
  Rect head = dialog.cut_top(ui.px(40)).inset(ui.pad(), ui.px(5));
  const Button close{"Close", "Back to the sandbox.", Icon::none, "Esc"};
  if (button(ui, head.cut_right(button_width(ui, close)), close)) open = false;
  ui.text(head, Text("Looplab {}", version()), TextStyle::title);
  Stack stack(ui, "help text", dialog);
  (topic == HelpTopic::lessons ? lesson_keys : contents)(ui, stack);
}

}  // namespace looplab
