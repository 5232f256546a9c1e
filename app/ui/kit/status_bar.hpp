// The line along the bottom.
#pragma once

#include "app/ui/kit/ui.hpp"

namespace looplab {

/// `about` on the left gives way to a recent notice; `state` is on the right.
void status_bar(Ui& ui, Rect rect, std::string_view about, std::string_view state);

}  // namespace looplab
