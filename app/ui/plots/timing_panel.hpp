// How frame and step times are spread: a histogram, percentiles, and the lows.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "app/ui/world/view.hpp"

namespace looplab {

void timing_panel(Ui& ui, Rect strip, Rect rect, const View& view);

}  // namespace looplab
