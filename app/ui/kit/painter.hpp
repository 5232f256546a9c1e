// A drawing through ImGui, in the window's fonts. Main thread only.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "engine/figure/drawing.hpp"

namespace looplab {

/// In the window's language. It must not outlive `ui`. `spare` widens each text by that factor.
Lettering lettering_of(const Ui& ui, float spare = 1);

/// In the window's scale and theme.
void paint(const Ui& ui, Vec2 corner, const Drawing& drawing);

/// Twice as large as the drawing's size, which is enough for print. Only between two frames.
Image image_of(Gui& gui, const Drawing& drawing);

}  // namespace looplab
