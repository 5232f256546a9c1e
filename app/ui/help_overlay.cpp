#include "app/ui/help_overlay.hpp"

#include "app/tools/actions.hpp"
#include "app/ui/widgets.hpp"
#include "engine/core/version.hpp"

namespace looplab {
namespace {

constexpr std::array<std::string_view, 4> things_to_try{
    "1.  Raise Overload. Main FPS falls, while the simulator on its own thread keeps its rate.",
    "2.  Switch to Single thread. Steps grow as long as the frames, and bodies cross the walls.",
    "3.  Choose the accumulator step policy. The escapes stop: the short step is the cure, not the "
    "thread.",
    "4.  Click a cross on the wall to replay that escape. Compare shows loops side by side.",
};

constexpr std::array<std::array<std::string_view, 2>, 3> gestures{{
    {"Drag", "Throw a body, or pan"},
    {"Right drag", "Pan"},
    {"Wheel", "Zoom"},
}};

void key_line(Ui& ui, Rect rect, std::string_view key, std::string_view help) {
  Rect cap = rect.cut_left(ui.px(84), ui.gap());
  cap = cap.cut_right(std::max(ui.text_width(key, TextStyle::small) + ui.pad(), ui.px(24)));
  ui.rounded(cap, palette::hovered);
  ui.text(cap, key, TextStyle::small, palette::text, Align::centre);
  ui.text(rect, help);
}

void contents(Ui& ui, Stack& stack) {
  stack.heading("Try this");
  for (const std::string_view line : things_to_try) ui.text(stack.row(ui.px(20), ui.px(2)), line);
  stack.row(0, ui.gap());
  stack.divider();
  stack.heading("Keys and pointer");

  const std::span<const Shortcut> keys = shortcuts();
  const std::size_t count = keys.size() + gestures.size();
  const std::size_t rows = (count + 1) / 2;
  for (std::size_t row = 0; row < rows; ++row) {
    const Rect line = stack.row(ui.px(22), ui.tight());
    for (std::size_t i = row; i < count; i += rows) {
      const Rect cell = line.column(i / rows, 2, ui.gap());
      if (i < keys.size()) {
        key_line(ui, cell, keys[i].key_name, keys[i].help);
      } else {
        key_line(ui, cell, gestures.at(i - keys.size())[0], gestures.at(i - keys.size())[1]);
      }
    }
  }
}

}  // namespace

void help_overlay(Ui& ui, Rect window, bool& open) {
  if (!open) return;
  ImGui::SetNextWindowPos(window.min);
  ImGui::SetNextWindowSize(window.size());
  ImGui::Begin("help", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
  ui.canvas().PushClipRectFullScreen();
  ui.fill(window, faded(palette::stage, 0.75F));
  ui.canvas().PopClipRect();

  const Vec2 room = window.inset(ui.pad()).size();
  Rect sheet =
      Rect::around(window.centre(), {std::min(ui.px(760), room.x), std::min(ui.px(550), room.y)});
  ui.rounded(sheet, palette::card);
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && ui.hovering(window) &&
      !sheet.contains(ImGui::GetIO().MouseClickedPos[0])) {
    open = false;
  }
  sheet = sheet.inset(ui.gap());
  Rect head = sheet.cut_top(ui.px(40)).inset(ui.pad(), ui.px(5));
  const Button close{"Close", "Back to the sandbox.", Icon::none, "Esc"};
  if (button(ui, head.cut_right(button_width(ui, close)), close)) open = false;
  ui.text(head, Text("Looplab {}", version()), TextStyle::title);
  {
    Stack stack(ui, "help text", sheet);
    contents(ui, stack);
  }
  ImGui::End();
}

}  // namespace looplab
