// The parts of a report's page.
#pragma once

#include <string>

#include "engine/figure/drawing.hpp"

namespace looplab {

/// Under its title. `caption` is HTML already.
std::string report_figure(const Figure& figure, std::string_view caption);

/// A self-contained page. Only `body` is HTML already.
std::string report_page(std::string_view kind, std::string_view title, std::string_view lead,
                        std::string_view body);

}  // namespace looplab
