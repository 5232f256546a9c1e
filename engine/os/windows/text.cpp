#include "engine/os/text.hpp"

#include <algorithm>

#include "engine/os/windows/win32.hpp"

namespace looplab::os {
namespace {

// Both conversions return 0 for a failure, and refuse an empty text.
std::wstring widened(std::string_view bytes, UINT code_page, DWORD flags) {
  const auto size = static_cast<int>(bytes.size());
  std::wstring wide(bytes.size(), L'\0');
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size
  wide.resize(::MultiByteToWideChar(code_page, flags, bytes.data(), size, wide.data(), size));
  return wide;
}

std::string narrowed(std::wstring_view wide) {
  std::string text(wide.size() * 3, '\0');
  text.resize(::WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(),
                                    static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

std::wstring paired(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) return {};
  std::wstring wide(bytes.size() / 2, L'\0');
  for (std::size_t i = 0; i < wide.size(); ++i) {
    const auto first = static_cast<unsigned char>(bytes[2 * i]);
    const auto second = static_cast<unsigned char>(bytes[2 * i + 1]);
    wide[i] = static_cast<wchar_t>(big_endian ? first << 8 | second : second << 8 | first);
  }
  return wide;
}

}  // namespace

std::wstring to_utf16(std::string_view text) { return widened(text, CP_UTF8, 0); }

std::optional<std::string> to_utf8(std::string_view bytes, Encoding encoding) {
  if (bytes.empty()) return "";
  // Windows-1252 leaves these undefined, but Windows would accept them.
  if (encoding == Encoding::windows_1252 &&
      bytes.find_first_of("\x81\x8D\x8F\x90\x9D") != std::string_view::npos)
    return std::nullopt;
  const bool utf16 = encoding == Encoding::utf16_le || encoding == Encoding::utf16_be;
  const UINT code_page = encoding == Encoding::utf8 ? CP_UTF8 : 1252;
  std::string text = narrowed(utf16 ? paired(bytes, encoding == Encoding::utf16_be)
                                    : widened(bytes, code_page, MB_ERR_INVALID_CHARS));
  return text.empty() ? std::nullopt : std::optional(std::move(text));
}

std::u32string lower_case(std::u32string letters) {
  for (char32_t& letter : letters) {
    if (letter > 0xFFFF) continue;
    auto wide = static_cast<wchar_t>(letter);
    ::LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_LOWERCASE, &wide, 1, &wide, 1, nullptr, nullptr,
                    0);
    letter = wide;
  }
  return letters;
}

// Backslashes are doubled only before a quote, which includes the closing one.
std::string quoted_for_shell(std::string_view text) {
  std::string word = "\"";
  std::size_t backslashes = 0;
  for (const char c : text) {
    if (c == '"') word.append(backslashes, '\\').append(1, '"');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    word += c;
  }
  return word.append(backslashes, '\\') + '"';
}

}  // namespace looplab::os
