// Standard output, and Ctrl-C.
#pragma once

#include <string_view>

#include "engine/os/terminal.hpp"

namespace looplab {

using os::interrupted;

/// Throws `write_failed`.
void print(std::string_view text);

}  // namespace looplab
