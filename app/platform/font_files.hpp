// Lists fonts to try. A build has one of the two ways in font_search/: an installed program asks
// fontconfig, and one from an archive brings its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace looplab {

struct FontFile {
  std::string path;
  int index = 0;  ///< within a collection
  /// False if a list of its characters, which may be older than the file, lacks that one.
  std::function<bool(char32_t)> has;
};

enum class FontUse { regular, bold, monospace, other_alphabets };

/// TrueType and OpenType fonts that have plain outlines, with the best for that use first. Bitmap
/// and colour fonts are left out, as ImGui cannot draw them.
std::vector<FontFile> outline_fonts(FontUse use);

}  // namespace looplab
