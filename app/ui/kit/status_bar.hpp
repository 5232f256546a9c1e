// The line along the bottom.
#pragma once

#include "app/ui/kit/ui.hpp"

namespace looplab {

/// The first line of `about`, on the left, gives way to a recent notice; `state` is on the right.
void status_bar(Ui& ui, Rect rect, TextView about, TextView state);

}  // namespace looplab
