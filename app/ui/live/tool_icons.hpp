// The pictures on the tools' buttons.
#pragma once

#include "app/tools/tool.hpp"
#include "app/ui/kit/ui.hpp"

namespace looplab {

/// In a square of 20 by 20 around `centre`, at a scale of 1.
void draw_tool_icon(const Ui& ui, ToolIcon icon, Vec2 centre, Colour colour);

}  // namespace looplab
