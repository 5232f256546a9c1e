#include "app/ui/kit/widgets.hpp"

#include <numbers>
#include <vector>

#include "engine/core/utf8.hpp"

namespace looplab {
namespace {

/// Shows `value`, and puts what the user types in `typed`. True on Enter.
bool input_text(Ui& ui, Rect rect, std::string_view name, std::string_view value,
                std::string& typed, ImGuiInputTextFlags flags = ImGuiInputTextFlags_AutoSelectAll) {
  std::array<char, 4096> buffer{};
  if (!ImGui::IsAnyItemActive()) ui.wide_chars.clear();
  // The usual text has none, and is not copied twice.
  if (std::ranges::any_of(value, WideCharMap::begins_wide)) {
    ui.wide_chars.encode(value).copy(buffer.data(), buffer.size() - 1);
  } else {
    value.copy(buffer.data(), buffer.size() - 1);
  }
  ui.landmarks.place(name, "entry", rect);
  ui.want_glyphs(value);
  ImGui::PushID(&name.front(), &name.back() + 1);
  ImGui::SetCursorScreenPos(rect.min);
  ImGui::SetNextItemWidth(rect.width());
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      {ui.gap(), (rect.height() - ImGui::GetFontSize()) / 2});
  const bool edited = ImGui::InputText("##entry", buffer.data(), buffer.size(), flags);
  ui.note_text_field();
  ImGui::PopStyleVar();
  ImGui::PopID();
  if (edited) typed = ui.wide_chars.decode(buffer.data());
  if (ImGui::IsItemActive()) ui.canvas().AddRect(rect.min, rect.max, palette::accent, ui.px(5));
  return ImGui::IsItemDeactivated() && ui.enter_pressed();
}

}  // namespace

void draw_icon(const Ui& ui, Icon icon, Vec2 centre, Colour colour) {
  ImDrawList& canvas = ui.canvas();
  const auto at = [&](float x, float y) { return centre + Vec2{x, y} * ui.scale(); };
  const float stroke = 1.6F * ui.scale();
  switch (icon) {
    case Icon::none:
      break;
    case Icon::play:
      canvas.AddTriangleFilled(at(-4, -6), at(6, 0), at(-4, 6), colour);
      break;
    case Icon::pause:
      canvas.AddRectFilled(at(-5, -6), at(-2, 6), colour);
      canvas.AddRectFilled(at(1, -6), at(4, 6), colour);
      break;
    case Icon::step:
      canvas.AddTriangleFilled(at(-5, -6), at(3, 0), at(-5, 6), colour);
      canvas.AddRectFilled(at(3, -6), at(5, 6), colour);
      break;
    case Icon::step_back:
      canvas.AddTriangleFilled(at(5, 6), at(-3, 0), at(5, -6), colour);
      canvas.AddRectFilled(at(-5, -6), at(-3, 6), colour);
      break;
    case Icon::reset:
      canvas.PathArcTo(centre, 5.5F * ui.scale(), -0.75F * std::numbers::pi_v<float>, 2.7F, 16);
      canvas.PathStroke(colour, 0, stroke);
      canvas.AddTriangleFilled(at(-7, -7), at(-1, -1), at(-7, -1), colour);
      break;
    case Icon::save:
      canvas.AddRectFilled(at(-1, -7), at(1, -1), colour);
      canvas.AddTriangleFilled(at(-5, -2), at(5, -2), at(0, 3), colour);
      canvas.AddRectFilled(at(-6, 4), at(6, 6), colour);
      break;
    case Icon::stop:
      canvas.AddRectFilled(at(-5, -5), at(5, 5), colour);
      break;
    case Icon::plot:
      for (const Vec2 point : {at(-8, 5), at(-3, -2), at(2, 2), at(8, -6)})
        canvas.PathLineTo(point);
      canvas.PathStroke(colour, 0, 2 * ui.scale());
      break;
    case Icon::tick:
      for (const Vec2 point : {at(-6, 0), at(-2, 4), at(6, -5)}) canvas.PathLineTo(point);
      canvas.PathStroke(colour, 0, 2 * ui.scale());
      break;
    case Icon::menu:
      for (const float y : {-6.0F, -1.0F, 4.0F})
        canvas.AddRectFilled(at(-7, y), at(7, y + 2), colour);
      break;
  }
}

float button_width(const Ui& ui, const Button& button) {
  return ui.text_width(button.label) + 2 * ui.px(10) +
         (button.icon != Icon::none ? ui.px(14) + ui.px(6) : 0);
}

bool button(Ui& ui, Rect rect, const Button& button) {
  if (rect.width() <= 0) return false;
  const Hit hit = button.enabled ? ui.hit(button.label.english(), {}, rect) : Hit{};
  const bool primary = button.primary && button.enabled;
  const Colour plain = hit.held ? palette::line : hit.hovered ? palette::hovered : palette::control;
  ui.rounded(rect, primary ? (hit.hovered && !hit.held ? palette::text : palette::accent) : plain);

  const Colour ink = primary ? palette::stage : button.enabled ? palette::text : palette::disabled;
  const float needed = button_width(ui, button);
  if (button.icon == Icon::none) {
    const bool fits = ui.text_width(button.label) + ui.tight() <= rect.width();
    ui.text(rect, button.label, fits ? TextStyle::body : TextStyle::small, ink, Align::centre);
  } else if (needed > rect.width()) {
    draw_icon(ui, button.icon, rect.centre(), ink);
  } else {
    Rect content = rect.inset(std::floor((rect.width() - needed) / 2) + ui.px(10), 0);
    draw_icon(ui, button.icon, content.cut_left(ui.px(14), ui.px(6)).centre(), ink);
    ui.text(content, button.label, TextStyle::body, ink);
  }
  ui.tooltip(rect, button.help, button.key);
  return hit.clicked;
}

bool chip(Ui& ui, Rect rect, std::string_view name, TextView label, bool on) {
  const Hit hit = ui.hit(name, label.english(), rect);
  ui.rounded(rect, on ? palette::accent : hit.hovered ? palette::hovered : palette::control);
  ui.text(rect, label, TextStyle::small, on ? palette::stage : palette::text, Align::centre);
  return hit.clicked;
}

bool remove_button(Ui& ui, Rect rect, std::string_view name, TextView help) {
  const Hit hit = ui.hit("remove", name, rect);
  if (hit.hovered) ui.rounded(rect, palette::hovered);
  for (const Vec2 arm : {Vec2{4, 4} * ui.scale(), Vec2{4, -4} * ui.scale()}) {
    ui.canvas().AddLine(rect.centre() - arm, rect.centre() + arm,
                        hit.hovered ? palette::text : palette::muted, 1.5F * ui.scale());
  }
  ui.tooltip(rect, help);
  return hit.clicked;
}

std::optional<std::size_t> segments(Ui& ui, Rect rect, std::string_view name,
                                    std::span<const TextView> choices, std::size_t selected,
                                    TextStyle style) {
  Rect rest = rect.inset(ui.px(2));
  // Equal widths if the longest label allows; otherwise each gets the same room around its label.
  float total = 0;
  float widest = 0;
  for (const TextView choice : choices) {
    total += ui.text_width(choice, style);
    widest = std::max(widest, ui.text_width(choice, style));
  }
  const auto count = static_cast<float>(choices.size());
  if (style != TextStyle::small && total + count * ui.tight() > rest.width())
    return segments(ui, rect, name, choices, selected, TextStyle::small);
  const float equal = rest.width() / count;
  const float room = (rest.width() - total) / count;

  ui.rounded(rect, palette::control);
  std::optional<std::size_t> clicked;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const float width =
        widest + ui.gap() <= equal ? equal : ui.text_width(choices[i], style) + room;
    const Rect cell = rest.cut_left(i + 1 == choices.size() ? rest.width() : std::round(width));
    const Hit hit = ui.hit(name, choices[i].english(), cell);
    if (i == selected || hit.hovered) {
      ui.rounded(cell, i == selected ? palette::accent : palette::hovered);
    }
    ui.text(cell, choices[i], style, i == selected ? palette::stage : palette::text, Align::centre);
    if (hit.clicked) clicked = i;
  }
  return clicked;
}

bool tabs(Ui& ui, Rect& rect, std::string_view name, std::span<const TextView> titles,
          std::size_t& selected, std::optional<float> padding) {
  bool clicked = false;
  for (std::size_t i = 0; i < titles.size(); ++i) {
    Rect cell = rect.cut_left(
        std::max(ui.text_width(titles[i], TextStyle::strong) + padding.value_or(ui.px(18)),
                 ui.px(ui.presenting ? 32 : 40)));
    const Hit hit = ui.hit(name, titles[i].english(), cell);
    if (hit.clicked) selected = i;
    clicked = clicked || hit.clicked;
    ui.text(cell, titles[i], i == selected ? TextStyle::strong : TextStyle::body,
            i == selected || hit.hovered ? palette::text : palette::muted, Align::centre);
    if (i == selected) ui.fill(cell.cut_bottom(ui.px(2)).inset(ui.tight(), 0), palette::accent);
  }
  return clicked;
}

std::optional<std::size_t> dropdown(Ui& ui, Rect rect, std::string_view name,
                                    std::span<const TextView> choices, std::size_t selected,
                                    std::optional<std::size_t> barred) {
  const Hit hit = ui.hit(name, "list", rect);
  ui.rounded(rect, hit.hovered ? palette::hovered : palette::control);
  Rect face = rect.inset(ui.gap(), 0);
  const Vec2 arrow = face.cut_right(ui.gap()).centre();
  const float size = ui.tight();
  ui.canvas().AddTriangleFilled(arrow + Vec2{-size, -size / 2}, arrow + Vec2{size, -size / 2},
                                arrow + Vec2{0, size * 0.75F}, palette::muted);
  if (selected < choices.size() && face.width() > ui.pad()) ui.text(face, choices[selected]);

  ImGui::PushID(&name.front(), &name.back() + 1);
  if (hit.clicked) ImGui::OpenPopup("choices");
  std::optional<std::size_t> clicked;
  if (ImGui::IsPopupOpen("choices")) {
    std::vector<MenuItem> items(choices.size());
    for (std::size_t i = 0; i < items.size(); ++i)
      items[i] = {.label = choices[i], .selected = i == selected, .enabled = i != barred};
    clicked = popup_list(ui, "choices", rect, items);
  }
  ImGui::PopID();
  return clicked;
}

std::optional<std::size_t> menu_button(Ui& ui, Rect rect, TextView label,
                                       std::span<const TextView> choices) {
  const auto clicked = dropdown(ui, rect, label.english(), choices, choices.size());
  ui.text(Rect(rect).inset(ui.gap(), 0).cut_left(rect.width() - ui.px(26)), label);
  return clicked;
}

std::optional<std::size_t> popup_list(Ui& ui, const char* name, Rect anchor,
                                      std::span<const MenuItem> items) {
  const float row = ui.control(24);
  const auto groups = static_cast<float>(std::ranges::count(items, true, &MenuItem::starts_group));
  const Vec2 window = ImGui::GetIO().DisplaySize;
  const float margins = ui.gap() * (groups + 1);
  const auto count = static_cast<float>(items.size());
  const float columns =
      ui.compact()
          ? 1
          : std::max(std::ceil(count * row / std::max(window.y * 0.9F - margins, row)), 1.0F);
  const auto rows = static_cast<std::size_t>(std::ceil(count / columns));
  float width = anchor.width();
  for (const MenuItem& item : items) {
    if (item.note.empty())
      width = std::max(width, std::min(ui.text_width(item.label) + ui.px(18), ui.px(320)));
  }
  const float height = row * static_cast<float>(rows) + margins;
  const bool scrolls = height > window.y;
  const Vec2 box{std::min(width * columns + (scrolls ? ui.px(10) : 0), window.x),
                 std::min(height, window.y)};
  const bool fits_below = anchor.max.y + box.y < window.y;
  const Vec2 corner{std::min(anchor.min.x, window.x - box.x),
                    fits_below ? anchor.max.y : std::max(anchor.min.y - box.y, 0.0F)};
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(box);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Vec2{});
  std::optional<std::size_t> clicked;
  if (ImGui::BeginPopup(name, (scrolls ? 0 : ImGuiWindowFlags_NoScrollbar) |
                                  ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav)) {
    ui.scroll_by_touch();
    const Vec2 top = corner - Vec2{0, ImGui::GetScrollY()};
    const Rect whole{top, top + Vec2{box.x - (scrolls ? ui.px(10) : 0), height}};
    Rect list;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i % rows == 0)
        list = whole.inset(ui.tight()).column(i / rows, static_cast<std::size_t>(columns));
      const MenuItem& item = items[i];
      if (item.starts_group) {
        const Rect gap = list.cut_top(ui.gap());
        ui.fill(Rect::around(gap.centre(), {gap.width(), 1}), palette::hovered);
      }
      Rect line = list.cut_top(row);
      ImGui::PushID(static_cast<int>(i));  // two choices may read the same
      const Hit hit = item.enabled ? ui.hit("choice", item.label.english(), line) : Hit{};
      ImGui::PopID();
      if (hit.hovered || item.selected)
        ui.rounded(line, item.selected ? palette::accent : palette::hovered);
      line = line.inset(ui.tight(), 0);
      if (!item.note.empty())
        ui.flow(line, item.note, TextStyle::small, palette::muted, Align::right);
      ui.text(line, item.label, TextStyle::body,
              item.selected  ? palette::stage
              : item.enabled ? palette::text
                             : palette::disabled);
      if (hit.clicked) clicked = i;
    }
    if (clicked || ui.escape_pressed()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  return clicked;
}

bool fold(Ui& ui, Rect rect, TextView label, bool open) {
  const Hit hit = ui.hit(label.english(), {}, rect);
  const Colour ink = hit.hovered ? palette::text : palette::muted;
  const Vec2 centre = rect.cut_left(ui.px(10), ui.gap()).centre();
  const auto corner = [&](float x, float y) {
    return centre + (open ? Vec2{-y, x} : Vec2{x, y}) * ui.scale();
  };
  ui.canvas().AddTriangleFilled(corner(-3, -5), corner(4, 0), corner(-3, 5), ink);
  ui.text(rect, label, TextStyle::body, ink);
  return hit.clicked;
}

bool checkbox(Ui& ui, Rect rect, TextView label, bool on) {
  const Hit hit = ui.hit(label.english(), "box", rect);
  const Vec2 centre = rect.cut_left(ui.px(16), ui.gap()).centre();
  const Rect box = Rect::around(centre, {ui.px(16), ui.px(16)});
  ui.canvas().AddRectFilled(box.min, box.max,
                            on            ? palette::accent
                            : hit.hovered ? palette::disabled
                                          : palette::hovered,
                            ui.px(3));
  if (on) {
    for (const Vec2 point : {Vec2{-4, 0}, Vec2{-1, 3}, Vec2{4, -3.5F}})
      ui.canvas().PathLineTo(centre + point * ui.scale());
    ui.canvas().PathStroke(palette::stage, 0, ui.px(2));
  }
  ui.text(rect, label, TextStyle::body, on ? palette::text : palette::muted);
  return hit.clicked;
}

bool toggle(Ui& ui, Rect rect, std::string_view name, TextView label, bool on) {
  const Hit hit = ui.hit(name, {}, rect);
  const Rect track =
      Rect::around(rect.cut_right(ui.px(36), ui.gap()).centre(), {ui.px(36), ui.px(20)});
  const float radius = track.height() / 2;
  const Colour off = hit.hovered ? palette::hovered : palette::control;
  ui.canvas().AddRectFilled(track.min, track.max, on ? palette::accent : off, radius);
  ui.canvas().AddCircleFilled({on ? track.max.x - radius : track.min.x + radius, track.centre().y},
                              radius - ui.px(3), on ? palette::stage : palette::muted);
  const TextView state = translated(on ? "on" : "off");
  if (ui.text_width(label) + ui.px(6) + ui.text_width(state, TextStyle::small) <= rect.width())
    ui.flow(rect, state, TextStyle::small, palette::muted, Align::right);
  ui.text(rect, label, ui.text_width(label) <= rect.width() ? TextStyle::body : TextStyle::small);
  return hit.clicked;
}

std::optional<double> slider(Ui& ui, Rect rect, std::string_view name, double share,
                             Colour colour) {
  const Hit hit = ui.hit(name, "slider", rect);
  const float radius = ui.px(ui.compact() ? 10 : 7);
  const float travel = std::max(rect.width() - 2 * radius, 1.0F);
  std::optional<double> moved;
  // On release too: in a slow frame, the last of a drag arrives together with it.
  if ((hit.held || hit.released) && ImGui::IsMousePosValid()) {
    share = (ui.pointer().x - rect.min.x - radius) / travel;
    moved = std::clamp(share, 0.0, 1.0);
  }
  const Vec2 knob{rect.min.x + radius + travel * static_cast<float>(std::clamp(share, 0.0, 1.0)),
                  rect.centre().y};
  const Rect track = Rect::around(rect.centre(), {rect.width(), ui.tight()});
  ui.rounded(track, palette::hovered);
  ui.rounded({track.min, {knob.x, track.max.y}}, colour);
  ui.canvas().AddCircleFilled(knob, radius, hit.hovered || hit.held ? palette::text : colour);
  return moved;
}

bool text_field(Ui& ui, Rect rect, std::string_view name, std::string& value, bool take_focus) {
  if (take_focus) ImGui::SetKeyboardFocusHere();
  return input_text(ui, rect, name, value, value);
}

bool sentence_field(Ui& ui, Rect rect, std::string_view name, std::string& value,
                    std::size_t most_bytes) {
  input_text(ui, rect, name, value, ui.typed, ImGuiInputTextFlags_None);
  // On Esc, ImGui offers the text as it was before the typing began.
  if (!ImGui::IsItemEdited() || ui.escape_pressed() || ui.typed == value) return false;
  if (ui.typed.size() > most_bytes) {
    ui.warn("This text is too long. Only what you typed up to the limit is kept.");
    ui.typed = cut_to(ui.typed, most_bytes);
  }
  value = ui.typed;
  return true;
}

void move_in_grid(const Ui& ui, std::size_t& chosen, std::size_t count, std::size_t columns) {
  if (ui.pressed(SDLK_LEFT) && chosen > 0) --chosen;
  if (ui.pressed(SDLK_UP) && chosen >= columns) chosen -= columns;
  if (ui.pressed(SDLK_RIGHT)) ++chosen;
  if (ui.pressed(SDLK_DOWN)) chosen += columns;
  chosen = std::min(chosen, count - 1);
}

std::optional<std::string> value_field(Ui& ui, Rect rect, std::string_view name,
                                       std::string_view value) {
  input_text(ui, rect, name, value, ui.typed);
  return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(ui.typed) : std::nullopt;
}

void speed_control(Ui& ui, Rect rect, double& speed) {
  constexpr std::array<TextView, 5> names{"1", "1/2", "1/5", "1/10", "1/20"};
  constexpr std::array speeds{1.0, 0.5, 0.2, 0.1, 0.05};
  ui.tooltip(rect, "Slow motion, which makes single frames and steps visible.");
  if (rect.width() > ui.px(240)) {
    ui.text(rect.cut_left(ui.px(60)), "Speed");
  } else {
    ui.flow(rect, "Speed", TextStyle::small, palette::text);
  }
  const std::size_t chosen = std::ranges::find(speeds, speed) - speeds.begin();
  if (const auto clicked = segments(ui, rect, "speed", names, chosen)) speed = speeds.at(*clicked);
}

void needs_room(const Ui& ui, Rect rect, TextView advice) {
  const float width = std::min(rect.width() - 2 * ui.pad(), ui.px(300));
  ui.paragraph(
      Rect::around(rect.centre(), {width, ui.paragraph_height(width, advice, TextStyle::body)}),
      advice, TextStyle::body, palette::muted);
}

void badge(Ui& ui, Rect& rect, TextView label, Colour colour, TextView help) {
  const float width = ui.text_width(label, TextStyle::small) + 2 * ui.gap();
  const Rect shape = Rect::around(rect.cut_right(width, ui.gap()).centre(), {width, ui.px(22)});
  ui.rounded(shape, faded(colour, 0.16F));
  ui.text(shape, label, TextStyle::small, colour, Align::centre);
  ui.tooltip(shape, help);
}

}  // namespace looplab
