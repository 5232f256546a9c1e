#include "engine/os/text.hpp"

#include <iconv.h>

#include <array>
#include <cstdint>
#include <locale>
#include <stdexcept>

namespace looplab::os {
namespace {

std::locale unicode_locale() {
  try {
    return std::locale("C.UTF-8");
  } catch (const std::runtime_error&) {
    return std::locale::classic();
  }
}

}  // namespace

std::optional<std::string> to_utf8(std::string_view bytes, Encoding encoding) {
  constexpr std::array names{"UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"};
  iconv_t converter = iconv_open("UTF-8", names.at(static_cast<std::size_t>(encoding)));
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * 3, '\0');
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

std::u32string lower_case(std::u32string letters) {
  static const std::locale locale = unicode_locale();
  for (char32_t& letter : letters) letter = std::tolower(static_cast<wchar_t>(letter), locale);
  return letters;
}

std::string quoted_for_shell(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + '\'';
}

}  // namespace looplab::os
