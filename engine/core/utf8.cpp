#include "engine/core/utf8.hpp"

#include <utf8.h>

namespace looplab {

std::string valid_utf8(std::string_view bytes) {
  return utf8::is_valid(bytes) ? std::string(bytes) : utf8::replace_invalid(bytes);
}

std::string cut_to(std::string_view text, std::size_t most_bytes) {
  constexpr std::size_t longest_character = 4;
  std::string start = valid_utf8(text.substr(0, most_bytes + longest_character));
  start.resize(std::min(start.size(), most_bytes));
  start.erase(utf8::find_invalid(start.begin(), start.end()), start.end());
  return start;
}

std::u32string characters_of(std::string_view text) { return utf8::utf8to32(valid_utf8(text)); }

}  // namespace looplab
