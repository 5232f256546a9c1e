// Finds out what a font can draw before ImGui is given it.
//
// ImGui draws glyphs with stb_truetype, which checks nothing. It aborts or reads out of bounds on a
// damaged font, and also on some valid ones that use a feature it lacks. So the glyphs are first
// drawn in a child process, where a crash does no harm. Windows has no such child, and there only
// Looplab's fonts and some of the system's own are tried.
#pragma once

#include <string>
#include <string_view>

namespace looplab {

/// Those of `characters` that font `index` in these bytes can draw. None if any of them crashes.
std::u32string drawable_characters(std::string_view font_bytes, int index,
                                   std::u32string_view characters);

}  // namespace looplab
