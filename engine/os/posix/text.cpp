#include "engine/os/text.hpp"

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
