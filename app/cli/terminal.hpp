// Standard output, standard error, and Ctrl-C.
#pragma once

#include <string_view>

#include "engine/os/terminal.hpp"

namespace looplab {

using os::interrupted;

/// Throws `write_failed`.
void print(std::string_view text);
/// One line on standard error, and in the log file.
void print_problem(std::string_view message);

}  // namespace looplab
