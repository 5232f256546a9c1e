// ImGui edits text as 16-bit characters, and would turn any other, such as an emoji in a file's
// name, into U+FFFD. So while a field holds one, a code that Unicode never assigns stands in for
// it.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace looplab {

class WideCharMap {
 public:
  static bool begins_wide(char byte) { return static_cast<unsigned char>(byte) >= 0xF0; }

  std::string encode(std::string_view text) {
    std::string result;
    while (!text.empty()) {
      const bool wide = begins_wide(text.front());
      const std::string_view character = text.substr(0, wide ? 4 : 1);
      text.remove_prefix(character.size());
      result += wide ? substitute_for(character) : std::string(character);
    }
    return result;
  }

  std::string decode(std::string text) const {
    for (std::size_t i = 0; i < originals_.size(); ++i) {
      for (auto at = text.find(code(i)); at != std::string::npos; at = text.find(code(i), at))
        text.replace(at, code(i).size(), originals_[i]);
    }
    return text;
  }

  /// When no field is being edited.
  void clear() { originals_.clear(); }

 private:
  static constexpr std::size_t codes = 32;  // U+FDD0 to U+FDEF

  static std::string code(std::size_t index) {
    return {'\xEF', '\xB7', static_cast<char>(0x90 + index)};
  }

  std::string substitute_for(std::string_view character) {
    const std::size_t index = std::ranges::find(originals_, character) - originals_.begin();
    if (index == codes) return std::string(character);
    if (index == originals_.size()) originals_.emplace_back(character);
    return code(index);
  }

  std::vector<std::string> originals_;
};

}  // namespace looplab
