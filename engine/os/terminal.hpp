// The standard streams, and the signals that a terminal sends.
#pragma once

#include <filesystem>
#include <functional>

namespace looplab::os {

/// From now on Ctrl-C and a request to terminate only set `interrupted`. A second one kills.
void catch_interrupts();
bool interrupted();

/// A closed pipe or a file size limit becomes an error from writing, like a full disk.
void ignore_write_signals();

bool standard_error_is_terminal();
/// Of that terminal, in characters; 0 if unknown.
int terminal_width();

/// A name for whatever standard output would overwrite. Empty if it only appends.
std::filesystem::path overwritten_by_standard_output();

/// For a library that prints what nobody asked for. Other threads that print wait meanwhile.
void discarding_standard_output(const std::function<void()>& noisy);

}  // namespace looplab::os
