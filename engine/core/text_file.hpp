// Reads text as editors save it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace looplab {

inline constexpr std::size_t largest_text_file_mib = 32;

/// The file as UTF-8 with LF line ends. Throws `bad_file`.
std::string read_text_file(const std::filesystem::path& path);

struct TextFile {
  std::string text;
  std::string warning;  ///< empty unless its encoding had to be guessed
};

/// Like `read_text_file`.
TextFile read_text_and_warning(const std::filesystem::path& path);

/// Takes UTF-8 and UTF-16, with or without a byte-order mark, and Windows-1252; LF, CRLF and CR.
/// Throws `bad_file`, naming `origin`.
std::string decode_text(std::string_view bytes, std::string_view origin);

}  // namespace looplab
