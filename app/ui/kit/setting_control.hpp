// The control for any setting, made from its description.
#pragma once

#include "app/ui/kit/page.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

/// False for a setting that this scene has no use for, or that cannot change while running.
bool is_offered(const Setting& setting, const Scene& scene);

void clear_load_button(Ui& ui, Stack& stack, const Settings& settings,
                       std::vector<Action>& actions);

/// Adds a switch, a row of choices, or a slider with a field. A bad typed value gives a notice.
/// One that does nothing in this loop is dimmed, and says why.
void setting_control(Ui& ui, Stack& stack, const Setting& setting, Settings& settings);

/// One for each setting that is `wanted`. Those that do nothing come last, out of the way.
void setting_controls(Ui& ui, Stack& stack, Settings& settings,
                      const std::function<bool(const Setting&)>& wanted);

}  // namespace looplab
