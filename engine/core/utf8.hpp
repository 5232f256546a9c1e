// Measuring, cutting and mending UTF-8. In each, bytes that are not UTF-8 count as U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace looplab {

/// U+FFFD.
inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

std::string valid_utf8(std::string_view bytes);

/// As many whole characters from its start as fit in `most_bytes`.
std::string cut_to(std::string_view text, std::size_t most_bytes);

std::u32string characters_of(std::string_view text);

}  // namespace looplab
