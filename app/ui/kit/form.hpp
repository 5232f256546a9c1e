// Labelled fields for the inspector. Each returns the value that the user has just given, if any.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/ui/kit/ui.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

struct FieldLook {
  TextView label;  ///< unique in its form
  TextView unit;
  TextView help;
  Range range;
};

class Form {
 public:
  Form(Ui& parent, Stack& rows) : ui(parent), stack(rows) {}

  // A bad typed value gives a notice.
  std::optional<float> number(const FieldLook& look, float value, bool whole = false);
  std::optional<Vec2> pair(const FieldLook& look, Vec2 value);
  std::optional<bool> flag(const FieldLook& look, bool value);
  std::optional<std::size_t> choice(const FieldLook& look, std::span<const TextView> names,
                                    std::size_t value);
  std::optional<std::string> text(const FieldLook& look, const std::string& value);

  Ui& ui;
  Stack& stack;

 private:
  /// Returns the room for the control.
  Rect line(const FieldLook& look, float width);
  std::optional<float> field(Rect rect, std::string_view name, const FieldLook& look, float value,
                             bool whole);
};

}  // namespace looplab
