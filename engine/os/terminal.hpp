// The standard streams, and the signals that a terminal sends.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <system_error>

namespace looplab::os {

/// Once, at the start. A closed pipe or a file size limit becomes an error from writing, like a
/// full disk. A Windows program with no console of its own joins that of its terminal, if any.
void prepare_standard_streams();

// These write UTF-8 at once, and leave its line ends as they are. Any thread.
std::error_code write_standard_output(std::string_view text);
void write_standard_error(std::string_view text);

/// As for a Windows program that was started with a double click.
bool standard_error_goes_nowhere();
bool standard_error_is_terminal();
/// Whether that terminal understands ANSI's codes for colours.
bool terminal_has_colours();
/// Of that terminal, in characters; 0 if unknown.
int terminal_width();

/// From now on Ctrl-C and a request to terminate only set `interrupted`. A second one kills.
void catch_interrupts();
bool interrupted();

/// A name for whatever standard output would overwrite. Empty if it only appends.
std::filesystem::path overwritten_by_standard_output();

/// For a library that prints what nobody asked for. Other threads that print wait meanwhile.
void discarding_standard_output(const std::function<void()>& noisy);

}  // namespace looplab::os
