// The mean press latency as one stacked bar, with a reading for each of its six parts.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "engine/meter/statistics.hpp"

namespace looplab {

/// Fills the inside of a card. The whole width stands for at least `scale_ms`.
void latency_bar(Ui& ui, Rect rect, const Figures& figures, double scale_ms = 0);

}  // namespace looplab
