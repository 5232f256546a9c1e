// The plots of a report on captures, as SVG. The captures lie over each other, under these names.
#pragma once

#include <span>

#include "engine/capture/capture.hpp"

namespace looplab::svg {

std::string frame_time_chart(std::span<const Capture> captures, std::span<const std::string> names);
std::string histogram_chart(std::span<const Capture> captures, std::span<const std::string> names);
std::string cost_chart(std::span<const Capture> captures, std::span<const std::string> names);

}  // namespace looplab::svg
