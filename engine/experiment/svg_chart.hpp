// A chart as one <svg> element that needs no style sheet. It reads in black and white too.
#pragma once

#include "engine/experiment/chart.hpp"

namespace looplab {

std::string svg_of(const Chart& chart);

}  // namespace looplab
