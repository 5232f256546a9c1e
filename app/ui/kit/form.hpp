// Labelled fields for the inspector. Each returns the value that the user has just given, if any.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/ui/kit/ui.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

// Reads a number that the user has typed into a field.

/// If `rule` refuses it, a warning that begins with the field's `label` says why.
std::optional<double> read_typed_number(Ui& ui, TextView label, const Setting& rule,
                                        std::string_view typed);

struct FieldInfo {
  TextView label;  ///< unique in its form
  TextView unit;
  TextView help;
  Range range;
  std::string_view lack;  ///< why the physics engine cannot use it; if so, it cannot be changed
};

class Form {
 public:
  Form(Ui& parent, Stack& rows) : ui(parent), stack(rows) {}

  // A bad typed value gives a notice.
  std::optional<float> number(const FieldInfo& info, float value, bool whole = false);
  std::optional<Vec2> pair(const FieldInfo& info, Vec2 value);
  std::optional<bool> flag(const FieldInfo& info, bool value);
  std::optional<std::size_t> choice(const FieldInfo& info, std::span<const TextView> names,
                                    std::size_t value);
  std::optional<std::string> text(const FieldInfo& info, const std::string& value);
  /// Keys and buttons: a click on a cap removes it, and new ones are pressed or chosen.
  std::optional<InputSet> inputs(const FieldInfo& info, const InputSet& value);

  Ui& ui;
  Stack& stack;

 private:
  /// Returns the room for the control.
  Rect line(const FieldInfo& info, float width);
  std::optional<Input> ask_for_input(Rect rect, std::string_view name);
  /// After its line. True if the engine lacks it.
  bool mark_if_unavailable(const FieldInfo& info, Vec2 top_left);
  std::optional<float> field(Rect rect, std::string_view name, const FieldInfo& info, float value,
                             bool whole);
};

/// Copies what a field has returned, if anything, and says whether there was something.
template <class Given, class Value>
bool take(const std::optional<Given>& given, Value& value) {
  if (given) value = static_cast<Value>(*given);
  return given.has_value();
}

}  // namespace looplab
