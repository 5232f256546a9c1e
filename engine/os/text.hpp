// What the system knows about text: the cases of letters, and its shell's quotes.
#pragma once

#include <string>
#include <string_view>

namespace looplab::os {

/// For all alphabets, whatever the user's locale is.
std::u32string lower_case(std::u32string letters);

/// So that the usual shell passes it on as one argument.
std::string quoted_for_shell(std::string_view text);

}  // namespace looplab::os
