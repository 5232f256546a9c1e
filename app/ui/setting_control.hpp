// The control for any setting, made from its description.
#pragma once

#include "app/ui/ui.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

/// Adds a switch, a row of choices, or a slider with a field. A bad typed value gives a notice.
void setting_control(Ui& ui, Stack& stack, const Setting& setting, Settings& settings);

}  // namespace looplab
