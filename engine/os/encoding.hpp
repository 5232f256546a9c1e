// The system's converter between text encodings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace looplab::os {

/// `encoding` is a name such as "UTF-16LE". None if `bytes` is not valid in it.
std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding);

}  // namespace looplab::os
