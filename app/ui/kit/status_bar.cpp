#include "app/ui/kit/status_bar.hpp"

namespace looplab {
namespace {

/// A child window, so that it is drawn over the page's own.
void banner(Ui& ui, const char* name, Rect words, TextView text, TextStyle style, Colour ink) {
  const Rect card = words.inset(-ui.gap());
  ImGui::SetCursorScreenPos(card.min);
  ImGui::BeginChild(name, card.size(), {},
                    ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs);
  ui.rounded(card, palette::control);
  ui.paragraph(words, text, style, ink);
  ImGui::EndChild();
}

}  // namespace

void notice_banner(Ui& ui, const Layout& layout) {
  const Notice& notice = ui.notice();
  if (!layout.bare || notice.empty() || notice.age_s() > (notice.problem ? 10 : 5)) return;
  Rect room = layout.controls.inset(ui.pad() + ui.gap(), ui.px(50));
  const Rect words =
      room.cut_bottom(ui.paragraph_height(room.width(), notice.text, TextStyle::small));
  banner(ui, "notice", words, notice.text, TextStyle::small,
         notice.problem ? palette::warning : palette::text);
}

void waiting_banner(Ui& ui, const Layout& layout, TextView text) {
  Rect room = layout.page.inset(ui.px(60), ui.px(96));
  const float width = std::min(room.width(), ui.text_width(text) + 2);
  room = Rect::around(room.centre(), {width, room.height()});
  const Rect words = room.cut_top(ui.paragraph_height(width, text, TextStyle::body));
  banner(ui, "waiting", words, text, TextStyle::body, palette::warning);
  ui.landmarks.state("waiting", text.english());
}

void status_bar(Ui& ui, const Layout& layout, TextView about, TextView state) {
  if (layout.bare) return;
  Rect rect = layout.status;
  constexpr double notice_lasts_s = 20;
  ui.fill(rect.cut_top(1), palette::line);
  const Notice& notice = ui.notice();
  const bool noticing = !notice.empty() && notice.age_s() < notice_lasts_s;
  const Colour ink = notice.problem ? palette::warning : palette::touched;
  if (noticing) ui.fill(rect, faded(ink, 0.12F));
  rect = rect.inset(ui.pad(), 0);

  // A long notice, such as a path, gets the whole line.
  const float spare = rect.width() - ui.text_width(state, TextStyle::small) - ui.pad();
  if (!noticing || ui.text_width(notice.text, TextStyle::small) < spare) {
    ui.flow(rect, state, TextStyle::small, palette::muted, Align::right);
  }
  if (noticing) {
    ui.text(rect, notice.text, TextStyle::small, notice.problem ? ink : palette::text);
    ui.tooltip(rect, notice.text);
  } else {
    const std::size_t line_end = about.english().find('\n');
    if (line_end != std::string_view::npos) about = verbatim(about.english().substr(0, line_end));
    ui.text(rect, about, TextStyle::small, palette::muted);
  }
}

}  // namespace looplab
