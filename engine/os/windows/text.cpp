#include "engine/os/text.hpp"

#include "engine/os/windows/win32.hpp"

namespace looplab::os {

std::wstring to_utf16(std::string_view text) {
  const auto size = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size
  wide.resize(::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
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
