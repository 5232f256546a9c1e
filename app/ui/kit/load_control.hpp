// The control for a captured load, which is a file and so has no row in the table of settings.
#pragma once

#include "app/ui/kit/page.hpp"

namespace looplab {

/// The load in use, with a cross that takes it off; nothing if there is none. True if the user asks
/// for `lift_limits`.
bool captured_load_card(Ui& ui, Stack& stack, Settings& settings);

/// Takes away what keeps a captured game from its own rate: the cap, and a single frame in flight.
void lift_limits(Settings& settings);

/// It leads to the Captures page.
void choose_capture_button(Ui& ui, Stack& stack, std::vector<Action>& actions);

}  // namespace looplab
