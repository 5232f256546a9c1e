// Reads text as editors save it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace looplab {

inline constexpr std::size_t largest_text_file_mib = 32;
inline constexpr std::string_view not_utf8 = "this is not UTF-8 text; save it as UTF-8";

/// The file as UTF-8 with LF line ends. Throws `bad_file`.
std::string read_text_file(const std::filesystem::path& path);

/// Takes UTF-8, or UTF-16 with its byte-order mark; LF, CRLF and CR. Throws `bad_file`, naming
/// `origin` and the line.
std::string decode_text(std::string_view bytes, std::string_view origin);

/// The file as it is. Throws `bad_file`, also past the same limit.
std::string read_bytes(const std::filesystem::path& path);

}  // namespace looplab
