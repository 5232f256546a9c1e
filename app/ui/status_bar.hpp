// The line along the bottom: the latest notice, and the state of the world.
#pragma once

#include "app/ui/view.hpp"

namespace looplab {

void status_bar(Ui& ui, Rect rect, const View& view);

}  // namespace looplab
