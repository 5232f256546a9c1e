// What to try, and every key and gesture, over the rest of the window.
#pragma once

#include "app/ui/kit/ui.hpp"

namespace looplab {

enum class HelpTopic { general, lessons };

/// Call it in every frame. A click sets `open` to false.
void help_overlay(Ui& ui, Rect window, HelpTopic topic, bool& open);

}  // namespace looplab
