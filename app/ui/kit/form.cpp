#include "app/ui/kit/form.hpp"

#include <cmath>

#include "app/ui/kit/typed_number.hpp"
#include "app/ui/kit/widgets.hpp"

namespace looplab {

Rect Form::line(const FieldLook& look, float width) {
  Rect rect = stack.row(ui.px(24), ui.px(6));
  ui.tooltip(rect, look.help);
  const Rect control = rect.cut_right(ui.px(width), ui.px(6));
  ui.flow(rect, look.label, TextStyle::body, palette::text);
  ui.text(rect, look.unit, TextStyle::small, palette::muted, Align::right);
  return control;
}

std::optional<float> Form::field(Rect rect, std::string_view name, const FieldLook& look,
                                 float value, bool whole) {
  const auto typed =
      entry(ui, rect, name, Text("{}", std::round(value * 1000.0) / 1000 + 0.0).english());
  if (!typed) return std::nullopt;
  Setting rule{.unit = look.unit.english(), .range = look.range};
  rule.field.whole = whole;
  const auto number = read_typed_number(ui, look.label, rule, *typed);
  return number ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

std::optional<float> Form::number(const FieldLook& look, float value, bool whole) {
  return field(line(look, 76), look.label.english(), look, value, whole);
}

std::optional<Vec2> Form::pair(const FieldLook& look, Vec2 value) {
  const Rect both = line(look, 156);
  const auto x = field(both.column(0, 2, ui.tight()), Text("{} x", look.label).english(), look,
                       value.x, false);
  const auto y = field(both.column(1, 2, ui.tight()), Text("{} y", look.label).english(), look,
                       value.y, false);
  return x || y ? std::optional(Vec2{x.value_or(value.x), y.value_or(value.y)}) : std::nullopt;
}

std::optional<bool> Form::flag(const FieldLook& look, bool value) {
  const Rect rect = stack.row(ui.px(24), ui.px(6));
  ui.tooltip(rect, look.help);
  return toggle(ui, rect, look.label.english(), look.label, value) ? std::optional(!value)
                                                                   : std::nullopt;
}

std::optional<std::size_t> Form::choice(const FieldLook& look, std::span<const TextView> names,
                                        std::size_t value) {
  return dropdown(ui, line(look, 156), look.label.english(), names, value);
}

std::optional<std::string> Form::text(const FieldLook& look, const std::string& value) {
  return entry(ui, line(look, 200), look.label.english(), value);
}

}  // namespace looplab
