// A card over the dimmed window, which takes the pointer for as long as it lives.
#pragma once

#include "app/ui/kit/ui.hpp"

namespace looplab {

class Dialog {
 public:
  /// `size` is at a scale of 1, and shrinks to fit the window.
  Dialog(Ui& ui, const char* name, Rect window, Vec2 size) : ui_(ui), window_(window) {
    ImGui::SetNextWindowPos(window.min);
    ImGui::SetNextWindowSize(window.size());
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ui.canvas().PushClipRectFullScreen();
    ui.fill(window, faded(palette::stage, 0.75F));
    ui.canvas().PopClipRect();
    const Vec2 room = window.inset(ui.pad()).size();
    card_ = Rect::around(window.centre(),
                         {std::min(ui.px(size.x), room.x), std::min(ui.px(size.y), room.y)});
    ui.rounded(card_, palette::card);
    ui.canvas().AddRect(card_.min, card_.max, palette::hovered, ui.px(5));
    rest = card_.inset(ui.gap());
  }
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;
  ~Dialog() { ImGui::End(); }

  bool clicked_outside() const {
    return ImGui::IsMouseReleased(ImGuiMouseButton_Left) && ui_.hovering(window_) &&
           !card_.contains(ImGui::GetIO().MouseClickedPos[0]);
  }

  Rect rest;

 private:
  Ui& ui_;
  Rect window_;
  Rect card_;
};

}  // namespace looplab
