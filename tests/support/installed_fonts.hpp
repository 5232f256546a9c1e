// Fonts that scripts/common.sh installs, and damaged copies of them.
#pragma once

#include <stdexcept>
#include <string>

#include "tests/support/process.hpp"

namespace looplab::test {

/// The bytes of the font that matches a fontconfig pattern, such as "Inter:style=Regular".
inline std::string installed_font(const std::string& pattern) {
  const std::string files = Process({"fc-list", "--format=%{file}\n", pattern}).wait().out;
  if (files.empty()) throw std::runtime_error("no font is installed for " + pattern);
  return contents_of(files.substr(0, files.find('\n')));
}

/// Where the table directory gives the tag, checksum, offset and length of a table.
inline std::size_t table_entry(const std::string& font, const char* tag) {
  return font.find(tag, 12);
}

inline std::size_t big_endian_at(const std::string& font, std::size_t at) {
  std::size_t value = 0;
  for (const unsigned char byte : font.substr(at, 4)) value = value << 8 | byte;
  return value;
}

/// With every byte of a table set to `byte`.
inline std::string overwritten(std::string font, const char* tag, char byte) {
  const std::size_t entry = table_entry(font, tag);
  const std::size_t length = big_endian_at(font, entry + 12);
  return font.replace(big_endian_at(font, entry + 8), length, length, byte);
}

}  // namespace looplab::test
