// The bar along the top: run controls on the left, files and help on the right.
#pragma once

#include "app/ui/view.hpp"

namespace looplab {

void toolbar(Ui& ui, Rect rect, const View& view, Requests& requests);

}  // namespace looplab
