// A drawing as one <svg> element that needs no style sheet, and whose words stay text.
#pragma once

#include <string>

#include "engine/figure/drawing.hpp"

namespace looplab {

/// Safe between the tags of SVG or HTML, and within a quoted attribute.
std::string escaped(std::string_view text);

std::string svg_of(const Drawing& drawing);

}  // namespace looplab
