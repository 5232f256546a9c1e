// The commands and their options as plain values, from which the help, the manual page and the
// shell completion are made.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace looplab {

struct OptionReference {
  std::string name;   ///< without its dashes; empty for the positional argument
  std::string value;  ///< such as "N" or "FILE"; empty for a switch
  std::string help;
  std::string topic;  ///< of the help; empty if it is the command's own
};

struct CommandReference {
  std::string name;  ///< empty for the window, which comes first
  std::string help;
  std::vector<OptionReference> options;
};

/// `looplab COMMAND --help`, or with an empty name `looplab --help`. Each fits on one screen.
std::string command_help(std::span<const CommandReference> commands, std::string_view name);
/// `looplab help TOPIC`, which may also be a command. Throws `bad_value`.
std::string topic_help(std::span<const CommandReference> commands, std::string_view topic);
std::vector<std::string_view> help_topics();
/// Of that command, or of the window. Each has a comment above it.
std::string examples_of(std::string_view command);

inline constexpr std::string_view exit_statuses =
    "Exit status: 0 success, 1 a failure while running, 2 bad usage or input, 3 under a baseline.";

/// In roff.
std::string manual_page(std::span<const CommandReference> commands);
std::string bash_completion(std::span<const CommandReference> commands);

}  // namespace looplab
