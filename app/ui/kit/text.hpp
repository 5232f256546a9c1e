// Formats a short text on the stack, so that a frame allocates nothing.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace looplab {

class Text {
 public:
  /// Cut off if it is too long.
  template <class... Arguments>
  explicit Text(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    const auto result = fmt::format_to_n(bytes_.data(), bytes_.size(), format,
                                         std::forward<Arguments>(arguments)...);
    size_ = std::min(result.size, bytes_.size());
  }

  operator std::string_view() const { return {bytes_.data(), size_}; }

 private:
  std::array<char, 240> bytes_;
  std::size_t size_;
};

}  // namespace looplab
