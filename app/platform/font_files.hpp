// Finds the interface's font among the system's.
#pragma once

#include <optional>
#include <string>

namespace looplab {

struct FontFile {
  std::string path;
  int index = 0;  ///< within a collection
};

/// Inter if it is installed, or else the system's sans-serif. Only a file that ImGui can read:
/// it aborts on any other.
std::optional<FontFile> find_font(bool bold);

}  // namespace looplab
