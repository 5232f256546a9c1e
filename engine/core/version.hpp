// Which Looplab this is.
#pragma once

#include <string_view>

namespace looplab {

std::string_view version();

/// Build type and compiler, such as "Release, GNU 12.2.0".
std::string_view build_description();

}  // namespace looplab
