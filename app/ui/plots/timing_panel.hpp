// How frame and step times are spread: a histogram, percentiles, and the lows.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "app/ui/world/view.hpp"

namespace looplab {

void timing_panel(Ui& ui, Rect strip, Rect rect, const View& view);

/// Draws a card, and returns its inside.
Rect open_card(Ui& ui, Rect rect);
/// Says how long a time these figures cover.
void caption_since_change(const Ui& ui, Rect strip, const Figures& figures);

}  // namespace looplab
