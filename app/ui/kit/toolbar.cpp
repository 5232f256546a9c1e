#include "app/ui/kit/toolbar.hpp"

namespace looplab {
namespace {

/// A child window, so that it is drawn over the page's own. ImGui::EndChild ends it.
void begin_overlay(const char* name, Rect rect) {
  ImGui::SetCursorScreenPos(rect.min);
  ImGui::BeginChild(name, rect.size(), {},
                    ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs);
}

void banner(Ui& ui, const char* name, Rect words, TextView text, TextStyle style, Colour ink) {
  const Rect card = words.inset(-ui.gap());
  begin_overlay(name, card);
  ui.rounded(card, palette::control);
  if (ui.compact()) ui.canvas().AddRect(card.min, card.max, palette::muted, ui.px(5));
  ui.paragraph(words, text, style, ink);
  ImGui::EndChild();
}

struct TimingNote {
  TextView label;
  TextView help;
};

std::optional<TimingNote> timing_note(const Settings& settings) {
  if (settings.load != nullptr)
    return TimingNote{"Modelled", "Each frame's costs come from a capture."};
  if (settings.clock == ClockKind::modelled) {
    return TimingNote{translated(settings.device == Device::phone ? "Modelled phone" : "Modelled"),
                      "This runs on the virtual clock: its times come from a cost model."};
  }
  if (settings.emulated()) {
    return TimingNote{
        "Emulated phone",
        "Each stage does its real work, then stays busy for as long as the phone would take."};
  }
  if (!settings.has_render_queue()) return std::nullopt;
  return TimingNote{
      "Emulated display",
      "A model of a GPU and a display says when each frame is shown, and the scene follows it."};
}

}  // namespace

Toolbar::Toolbar(Ui& ui, const Layout& layout, std::vector<Action>& actions)
    : rest(layout.toolbar), ui_(ui), layout_(layout), actions_(actions) {}

// Two interlocked loops, in the colours of the two threads.
void Toolbar::logo(bool with_name) {
  const float scale = ui_.scale();
  const Vec2 centre = rest.cut_left(ui_.px(28), ui_.gap()).centre();
  const Vec2 apart{5.5F * scale, 0};
  ui_.canvas().AddCircle(centre - apart, 7.5F * scale, palette::main, 0, 2.5F * scale);
  ui_.canvas().AddCircle(centre + apart, 7.5F * scale, palette::simulator, 0, 2.5F * scale);
  if (!with_name || ImGui::GetIO().DisplaySize.x < ui_.px(1240)) return;
  ui_.flow(rest, "Looplab", TextStyle::title, palette::text);
  rest.cut_left(ui_.gap());
}

float Toolbar::width_of(const Button& look) const {
  const bool roomy = !layout_.bare && ImGui::GetIO().DisplaySize.x >= ui_.px(1240);
  return roomy || look.icon == Icon::none ? button_width(ui_, look)
                                          : ui_.px(ui_.compact() ? 40 : 36);
}

void Toolbar::left(const Button& look, Action action) {
  action_button(ui_, rest.cut_left(width_of(look), ui_.px(6)), look, action, actions_);
}

void Toolbar::right(const Button& look, Action action) {
  action_button(ui_, rest.cut_right(width_of(look), ui_.px(6)), look, action, actions_);
}

void Toolbar::play_or_pause(bool paused, TextView play_label) {
  // Both faces take the same room, so that the buttons after them stay under the pointer.
  const Button resume{play_label, "Let the world run.", Icon::play, {}, true};
  const Button pause{"Pause", "Stop the world.", Icon::pause};
  action_button(ui_, rest.cut_left(std::max(width_of(resume), width_of(pause)), ui_.px(6)),
                paused ? resume : pause, Action::toggle_pause, actions_);
}

void Toolbar::transport(bool paused, TextView step_help) {
  play_or_pause(paused, "Resume");
  left({"Step", step_help, Icon::step}, Action::step_once);
  left({"Reset", "Start the world again with the current settings.", Icon::reset}, Action::reset);
}

void Toolbar::timing_badge(const Settings& settings) {
  const std::optional<TimingNote> note = timing_note(settings);
  if (!note) return;
  Rect corner = Rect(layout_.page).cut_top(ui_.px(30)).inset(ui_.gap(), 0);
  const float width = ui_.text_width(note->label, TextStyle::small) + 2 * ui_.gap();
  if (!ui_.compact() || width <= rest.width()) {
    badge(ui_, layout_.bare ? corner : rest, note->label, palette::warning, note->help);
    return;
  }
  // Across the toolbar's lower edge, where it hides little of either.
  corner = Rect::around({corner.max.x - width / 2, corner.min.y + ui_.px(5)}, {width, ui_.px(18)});
  begin_overlay("timing", corner);
  ui_.rounded(corner, palette::card);
  ui_.rounded(corner, faded(palette::warning, 0.16F));
  ui_.text(corner, note->label, TextStyle::small, palette::warning, Align::centre);
  ImGui::EndChild();
}

void notice_banner(Ui& ui, const Layout& layout) {
  const Notice& notice = ui.notice();
  if (layout.status.height() > 0 || notice.empty() || notice.age_s() > (notice.problem ? 10 : 5))
    return;
  Rect room = layout.controls.width() > 0 ? layout.controls : layout.page;
  room = room.inset(ui.pad() + ui.gap(), ui.px(ui.compact() ? 64 : 50));
  const Rect words =
      room.cut_bottom(ui.paragraph_height(room.width(), notice.text, TextStyle::small));
  banner(ui, "notice", words, notice.text, TextStyle::small,
         notice.problem ? palette::warning : palette::text);
}

void waiting_banner(Ui& ui, const Layout& layout, TextView text) {
  Rect room = layout.page.inset(ui.px(ui.phone() ? 20 : 60), ui.px(ui.phone() ? 20 : 96));
  const float width = std::min(room.width(), ui.text_width(text) + 2);
  room = Rect::around(room.centre(), {width, room.height()});
  const Rect words = room.cut_top(ui.paragraph_height(width, text, TextStyle::body));
  banner(ui, "waiting", words, text, TextStyle::body, palette::warning);
  ui.landmarks.state("waiting", text.english());
}

void status_bar(Ui& ui, const Layout& layout, TextView about, TextView state) {
  if (layout.status.height() <= 0) return;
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
