// Logging to standard error and a rotating file. Any thread may log, but a step should not: the
// file is written by the caller.
#pragma once

#include <array>
#include <filesystem>
#include <string_view>

namespace looplab {

enum class LogLevel { trace, debug, info, warn, error, off };
inline constexpr std::array<std::string_view, 6> log_level_names{"trace", "debug", "info",
                                                                 "warn",  "error", "off"};

/// Standard error gets `level` and above. The file also keeps `info`, unless `level` is `off`.
/// An empty or unusable `file` leaves standard error alone at work. Until this is called, nothing
/// is logged.
void start_logging(LogLevel level, const std::filesystem::path& file);

/// $XDG_STATE_HOME/looplab/looplab.log, or empty when there is no home directory.
std::filesystem::path default_log_file();

void log(LogLevel level, std::string_view message);

/// For a message that the user has already been shown.
void log_to_file(LogLevel level, std::string_view message);

}  // namespace looplab
