// A key or a controller's button, drawn as its cap.
#pragma once

#include "app/ui/kit/ui.hpp"

namespace looplab {

/// What is printed on it, which is the same in every language.
inline TextView cap_text(Input input) {
  constexpr std::array<std::string_view, 4> arrows{"←", "→", "↑", "↓"};
  return verbatim(input < arrows.size() ? arrows.at(input) : input_names.at(input));
}

inline float cap_width(const Ui& ui, Input input) {
  return std::max(ui.text_width(cap_text(input), TextStyle::small) + ui.pad(), ui.px(24));
}

inline void draw_cap(const Ui& ui, Rect rect, Input input, Colour ground, Colour ink) {
  ui.rounded(rect, ground);
  ui.text(rect, cap_text(input), TextStyle::small, ink, Align::centre);
}

}  // namespace looplab
