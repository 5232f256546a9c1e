// Reads a number that the user has typed into a field.
#pragma once

#include <optional>

#include "app/ui/kit/ui.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

/// If `rule` refuses it, a warning that begins with the field's `label` says why.
std::optional<double> read_typed_number(Ui& ui, TextView label, const Setting& rule,
                                        std::string_view typed);

}  // namespace looplab
