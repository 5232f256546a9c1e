// Finds the interface's font among the system's.
#pragma once

#include <optional>
#include <set>
#include <string>

namespace looplab {

struct FontFile {
  std::string path;
  int index = 0;  ///< within a collection
};

/// Inter if it is installed, or else the system's sans-serif. Only a file that ImGui can read:
/// it aborts on any other.
std::optional<FontFile> find_font(bool bold);

/// The readable font that has the most of these characters. Null if none has any.
/// `missing` gets how many it lacks.
std::optional<FontFile> find_font_with(const std::set<char32_t>& characters, std::size_t& missing);

}  // namespace looplab
