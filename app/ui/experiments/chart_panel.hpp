// An experiment's chart in the window.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "engine/experiment/chart.hpp"

namespace looplab {

void chart_panel(Ui& ui, Rect rect, const Chart& chart);

}  // namespace looplab
