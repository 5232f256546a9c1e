// How frame and step times are spread: a histogram, percentiles, and the lows.
#pragma once

#include "app/ui/ui.hpp"
#include "app/ui/view.hpp"

namespace looplab {

void timing_panel(Ui& ui, Rect strip, Rect rect, const View& view);

}  // namespace looplab
