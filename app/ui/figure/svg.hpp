// A drawing as an SVG file, whose words stay text.
#pragma once

#include <string>

#include "app/ui/figure/drawing.hpp"

namespace looplab {

std::string svg_of(const Drawing& drawing);

}  // namespace looplab
