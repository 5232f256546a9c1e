// Standard output, and the signals that a terminal sends.
#pragma once

#include <string_view>

namespace looplab {

/// Throws `write_failed`.
void print(std::string_view text);

/// From now on Ctrl-C and SIGTERM ask the run to end, and a second one kills it.
void catch_signals();
bool interrupted();

/// A closed pipe or a file size limit becomes an error from `write`, like a full disk.
void ignore_write_signals();

}  // namespace looplab
