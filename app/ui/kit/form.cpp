#include "app/ui/kit/form.hpp"

#include <cmath>

#include "app/ui/kit/key_cap.hpp"
#include "app/ui/kit/setting_control.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

/// The engine's message is finished English, so it is written again as a text that can be
/// translated. One that is not listed here stays in English.
Text refusal_text(const Error& problem, const Setting& rule, std::string_view typed) {
  const std::string quoted = in_quotes(typed);
  for (const Text& text :
       {Text("{} is not a number", quoted), Text("{} is not a number; use a decimal point", quoted),
        Text("{} is not a whole number", quoted),
        Text("{} is outside the range {}", quoted, rule.accepted())}) {
    if (text.english() == problem.what()) return text;
  }
  return Text(verbatim(problem.what()));
}

}  // namespace

std::optional<double> read_typed_number(Ui& ui, TextView label, const Setting& rule,
                                        std::string_view typed) {
  try {
    const double value = rule.parse(typed);
    ui.clear_warning();
    return value;
  } catch (const Error& problem) {
    ui.warn(Text("{}: {}", label, refusal_text(problem, rule, typed)));
    return std::nullopt;
  }
}

Rect Form::line(const FieldInfo& info, float width) {
  Rect rect = stack.row(ui.control(24), ui.px(6));
  ui.tooltip(rect, info.help);
  const Rect control = rect.cut_right(ui.px(width), ui.px(6));
  ui.flow(rect, info.label, TextStyle::body, palette::text);
  ui.text(rect, info.unit, TextStyle::small, palette::muted, Align::right);
  return control;
}

std::optional<float> Form::field(Rect rect, std::string_view name, const FieldInfo& info,
                                 float value, bool whole) {
  const auto typed =
      value_field(ui, rect, name, Text("{}", std::round(value * 1000.0) / 1000 + 0.0).english());
  if (!typed) return std::nullopt;
  Setting rule{.unit = info.unit.english(), .range = info.range};
  rule.field.whole = whole;
  const auto number = read_typed_number(ui, info.label, rule, *typed);
  return number ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

bool Form::mark_if_unavailable(const FieldInfo& info, Vec2 top_left) {
  if (!info.lack.empty()) mark_unavailable(ui, stack, top_left, info.lack);
  return !info.lack.empty();
}

std::optional<float> Form::number(const FieldInfo& info, float value, bool whole) {
  const Vec2 top_left = stack.row(0, 0).min;
  const auto typed = field(line(info, 76), info.label.english(), info, value, whole);
  return mark_if_unavailable(info, top_left) ? std::nullopt : typed;
}

std::optional<Vec2> Form::pair(const FieldInfo& info, Vec2 value) {
  const Rect both = line(info, 156);
  const auto x = field(both.column(0, 2, ui.tight()), Text("{} x", info.label).english(), info,
                       value.x, false);
  const auto y = field(both.column(1, 2, ui.tight()), Text("{} y", info.label).english(), info,
                       value.y, false);
  return x || y ? std::optional(Vec2{x.value_or(value.x), y.value_or(value.y)}) : std::nullopt;
}

std::optional<bool> Form::flag(const FieldInfo& info, bool value) {
  const Rect rect = stack.row(ui.control(24), ui.px(6));
  ui.tooltip(rect, info.help);
  const bool clicked = toggle(ui, rect, info.label.english(), info.label, value);
  return !mark_if_unavailable(info, rect.min) && clicked ? std::optional(!value) : std::nullopt;
}

std::optional<std::size_t> Form::choice(const FieldInfo& info, std::span<const TextView> names,
                                        std::size_t value) {
  return dropdown(ui, line(info, 156), info.label.english(), names, value);
}

std::optional<std::string> Form::text(const FieldInfo& info, const std::string& value) {
  return value_field(ui, line(info, 200), info.label.english(), value);
}

std::optional<Input> Form::ask_for_input(Rect rect, std::string_view name) {
  PlayerState& player = ui.player;
  const bool listening = player.listener == name;
  const Rect list = listening ? Rect() : rect.cut_right(ui.px(62), ui.tight());
  const bool clicked = chip(
      ui, rect, name, translated(listening ? "Press a key or a button…" : "Add a key"), listening);
  std::optional<Input> given = listening ? player.heard : std::nullopt;
  const bool clicked_elsewhere = ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ui.hovering(rect);
  if (listening && (clicked || clicked_elsewhere || given)) player.listener.clear();
  if (!listening && clicked) player.listener = name;
  if (player.listener == name) player.listener_shown = true;
  if (listening) return given;

  // For whoever has no controller at hand, or no keyboard either.
  const Input first = ui.by_touch() ? 0 : first_controller_input;
  std::array<TextView, input_names.size()> all;
  const auto names = std::span(all).subspan(first);
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = cap_text(static_cast<Input>(first + i));
  if (const auto chosen = dropdown(ui, list, std::string(name) + " pad", names, names.size()))
    given = static_cast<Input>(first + *chosen);
  ui.text(list.inset(ui.gap(), 0), translated(ui.by_touch() ? "List" : "Pad"), TextStyle::small);
  return given;
}

std::optional<InputSet> Form::inputs(const FieldInfo& info, const InputSet& value) {
  InputSet changed = value;
  if (const auto added = ask_for_input(line(info, 156), info.label.english())) changed.set(*added);
  Rect row;
  each_input(value, [&](Input input) {
    const float width = cap_width(ui, input) + ui.px(14);
    if (width > row.width()) row = stack.row(ui.control(22), ui.px(6));
    Rect cap = row.cut_right(width, ui.tight());
    const Hit hit = ui.hit(info.label.english(), input_names.at(input), cap);
    ui.rounded(cap, hit.hovered ? palette::hovered : palette::card);
    ui.tooltip(cap, "Click to unbind it.");
    ui.text(cap.cut_right(ui.px(14)), verbatim("×"), TextStyle::small,
            hit.hovered ? palette::text : palette::muted, Align::centre);
    draw_cap(ui, cap, input, palette::hovered, palette::text);
    if (hit.clicked) changed.reset(input);
  });
  return changed != value ? std::optional(changed) : std::nullopt;
}

}  // namespace looplab
