// The bar beside a panel, which a drag moves and a click folds. A compact window and a presentation
// have none. Main thread only.
#pragma once

#include "app/ui/kit/ui.hpp"

namespace looplab {

struct PanelName {
  std::string_view name;  ///< under which the preferences keep its state
  bool starts_folded = false;
};

/// Cuts a column of about that width, and its bar, off the right of `room`. The column has no width
/// while it is folded.
Rect cut_side_panel(Ui& ui, Rect& room, PanelName panel, float usual_width);

/// Likewise off the bottom. Its `head` is added to the height, and stays while it is folded.
Rect cut_bottom_panel(Ui& ui, Rect& room, PanelName panel, float usual_height, float head);

void unfold(Ui& ui, std::string_view panel);

}  // namespace looplab
