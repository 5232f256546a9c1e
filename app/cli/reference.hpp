// The manual page and the shell completion, made from the same options as `--help`.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace looplab {

struct OptionReference {
  std::string name;   ///< without its dashes; empty for the positional argument
  std::string value;  ///< such as "N" or "FILE"; empty for a switch
  std::string help;
};

struct CommandReference {
  std::string name;  ///< empty for the window, which comes first
  std::string help;
  std::vector<OptionReference> options;
};

/// In roff.
std::string manual_page(std::span<const CommandReference> commands, const std::string& examples);
std::string bash_completion(std::span<const CommandReference> commands);

}  // namespace looplab
