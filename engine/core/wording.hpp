// Pieces of messages for users.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace looplab {

/// The entry of `names` that is the fewest typing mistakes away from `typed`.
std::string_view nearest_name(std::string_view typed, std::span<const std::string_view> names);

/// "did you mean ...?" with the name that `typed` is a slip for or a part of. If none is that
/// close, `otherwise`.
std::string advice_for(std::string_view typed, std::span<const std::string_view> names,
                       std::string_view otherwise);

/// "a, b or c".
std::string list_of(std::span<const std::string_view> names);

/// The user's text in double quotes, shortened and on one line.
std::string in_quotes(std::string_view text);

/// Replaces control characters, which could break a line or steer a terminal.
std::string printable(std::string_view text);

/// In lower case and without spaces around it, for comparing with a name.
std::string tidy(std::string_view typed);

/// Quoted if a shell would otherwise read it differently.
std::string shell_word(std::string_view text);

/// The time now, in strftime's `format`.
std::string local_time(const char* format);

/// "3,000,000".
std::string with_thousands(std::int64_t number);

/// "1 body" or "1,080 bodies".
std::string count_of(std::int64_t count, std::string_view one, std::string_view many);

/// Whether `typed` could be a slip of the fingers for `name`.
bool resembles(std::string_view typed, std::string_view name);

inline constexpr std::size_t terminal_columns = 100;
/// Whole lines for a terminal, broken at spaces. Each begins with `indent` spaces, except that
/// `lead` stands in those of the first.
std::string wrapped(std::string_view text, std::size_t indent, std::string_view lead = {});

/// "+25.1%" for 0.251, and "0.0%" for next to nothing.
std::string signed_percent(double share);

}  // namespace looplab
