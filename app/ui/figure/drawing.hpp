// A figure laid out on a white page, as shapes and words that any kind of file can hold.
#pragma once

#include <functional>
#include <variant>

#include "app/ui/kit/figure.hpp"
#include "app/ui/kit/ui.hpp"

namespace looplab {

/// In the window's units at a scale of 1.
struct Drawing {
  static constexpr Vec2 size{800, 480};
  static constexpr float dash_pitch = 7;
  static constexpr float ring_thickness = 1.5F;

  struct Line {
    std::vector<Vec2> points;
    Colour colour = 0;
    float thickness = 1;
    bool dashed = false;  ///< only with two points
  };
  struct Box {
    Rect rect;
    Colour colour = 0;
  };
  struct Disc {
    Vec2 centre;
    float radius = 0;
    Colour colour = 0;
    bool hollow = false;
  };
  struct Words {
    Vec2 at;  ///< halfway up the line
    std::string text;
    TextStyle style = TextStyle::small;
    Align align = Align::left;
    bool upward = false;  ///< turned to read from the bottom up
  };

  std::vector<std::variant<Line, Box, Disc, Words>> parts;  ///< in the order of drawing
};

inline constexpr Colour drawing_ink = rgb(palette::text.on_light);

using TextWidth = std::function<float(const std::string&, TextStyle)>;

/// With a title, named axes, a legend and the figure's note.
Drawing lay_out(const Figure& figure, const TextWidth& width_of);

}  // namespace looplab
