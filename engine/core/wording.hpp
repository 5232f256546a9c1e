// Pieces of messages for users.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace looplab {

/// The entry of `names` that is the fewest typing mistakes away from `typed`.
std::string_view nearest_name(std::string_view typed, std::span<const std::string_view> names);

/// "a, b or c".
std::string list_of(std::span<const std::string_view> names);

/// The user's text in double quotes, shortened and on one line.
std::string in_quotes(std::string_view text);

/// Replaces control characters, which could break a line or steer a terminal.
std::string printable(std::string_view text);

/// "3,000,000".
std::string with_thousands(std::int64_t number);

}  // namespace looplab
