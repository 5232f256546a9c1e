// What the system knows about text: encodings, the cases of letters, and its shell's quotes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace looplab::os {

enum class Encoding { utf8, utf16_le, utf16_be, windows_1252 };

/// None if `bytes` is not valid in that encoding.
std::optional<std::string> to_utf8(std::string_view bytes, Encoding encoding);

/// For all alphabets, whatever the user's locale is.
std::u32string lower_case(std::u32string letters);

/// So that the usual shell passes it on as one argument.
std::string quoted_for_shell(std::string_view text);

}  // namespace looplab::os
