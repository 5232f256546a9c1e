// The plots' history as one short CSV table, ready for a spreadsheet's chart.
#pragma once

#include <string>

#include "app/ui/world/history.hpp"

namespace looplab {

/// If any row is emulated or modelled, a last column, `basis`, says which.
std::string short_table(const History& history);

}  // namespace looplab
