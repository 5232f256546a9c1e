// The control for a captured load, which is a file and so has no row in the table of settings.
#pragma once

#include "app/ui/kit/page.hpp"

namespace looplab {

/// Nothing without a load. Its button takes the load off `settings`.
void captured_load_card(Ui& ui, Stack& stack, Settings& settings);

/// It leads to the Captures page.
void choose_capture_button(Ui& ui, Stack& stack, std::vector<Action>& actions);

}  // namespace looplab
