// A bar for each thread, which shows how much of its time is used, and on what.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "app/ui/sandbox/budget.hpp"

namespace looplab {

/// `compact` leaves out the numbers of the parts.
void budget_bars(Ui& ui, Stack& stack, const Budget& budget, Stepping stepping, bool compact);

}  // namespace looplab
