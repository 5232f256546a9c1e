// A drawing as pixels, in the window's fonts. Main thread only, between two frames.
#pragma once

#include "app/ui/figure/drawing.hpp"

namespace looplab {

/// Twice as large as the drawing's size, which is enough for print.
Image image_of(Gui& gui, const Drawing& drawing);

}  // namespace looplab
