// The line along the bottom.
#pragma once

#include "app/ui/kit/layout.hpp"

namespace looplab {

/// The first line of `about`, on the left, gives way to a recent notice; `state` is on the right.
/// A bare layout has no status bar.
void status_bar(Ui& ui, const Layout& layout, TextView about, TextView state);

/// In its place, a recent notice shows for a short while low in the column.
void notice_banner(Ui& ui, const Layout& layout);

/// Over the page: what the window is waiting for.
void waiting_banner(Ui& ui, const Layout& layout, TextView text);

}  // namespace looplab
