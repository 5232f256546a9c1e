// Lists the system's fonts, through fontconfig.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace looplab {

struct FontFile {
  std::string path;
  int index = 0;  ///< within a collection
  /// According to fontconfig's cache, which may be older than the file.
  std::function<bool(char32_t)> has;
};

/// The TrueType and OpenType fonts that have plain outlines, with the best match for a fontconfig
/// pattern first. Bitmap and colour fonts are left out, as ImGui cannot draw them.
std::vector<FontFile> outline_fonts(const char* pattern);

}  // namespace looplab
