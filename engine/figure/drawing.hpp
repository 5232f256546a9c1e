// A figure laid out, with its axes and legend, as shapes and words that SVG or ImGui can draw.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "engine/core/rect.hpp"
#include "engine/figure/figure.hpp"

namespace looplab {

/// In the window's units at a scale of 1, from its own top left corner.
struct Drawing {
  static constexpr Vec2 file_size{800, 480};
  static constexpr float ring_thickness = 1.5F;

  struct Line {
    std::vector<Vec2> points;
    Colour colour = 0;
    float thickness = 1;
    bool dashed = false;
  };
  struct Box {
    Rect rect;
    Colour colour = 0;
  };
  /// One convex shape, stamped at each of `centres`.
  struct Stamps {
    std::vector<Vec2> centres;
    std::vector<Vec2> corners;
    Colour colour = 0;
    bool hollow = false;
  };
  struct Words {
    Vec2 at;  ///< halfway up the line
    std::string text;
    Colour colour = paper::muted;
    Align align = Align::left;
    TextStyle style = TextStyle::small;
    bool upward = false;  ///< turned to read from the bottom up
    bool haloed = false;  ///< in SVG, as lines may run behind it
  };

  Vec2 size;
  Rect area;  ///< between the axes
  std::string title;
  std::vector<std::variant<Line, Box, Stamps, Words>> parts;  ///< in the order of drawing
  std::vector<std::pair<Vec2, std::string>> tips;  ///< not for the window, which reads the figure's
};

/// What a text says in the reader's language, and how wide that is. By default English, at a
/// generous mean width.
struct Lettering {
  std::function<std::string(TextView)> say = [](TextView text) {
    return std::string(text.english());
  };
  std::function<float(const std::string&, TextStyle)> width = [](const std::string& text,
                                                                 TextStyle style) {
    return (style == TextStyle::small ? 6.4F : 7.2F) * static_cast<float>(text.size());
  };
};

enum class Medium {
  card,    ///< only the axes, as a heading above it says the rest
  panel,   ///< also the legend and the axes' names
  report,  ///< the same, and only as high as the figure asks for
  file,    ///< also the title and the note
};

/// The series at `front` is drawn over the others.
Drawing lay_out(const Figure& figure, Medium medium, Vec2 size, const Lettering& lettering = {},
                std::optional<std::size_t> front = {});

// A drawing as one <svg> element that needs no style sheet, and whose words stay text.

/// Safe between the tags of SVG or HTML, and within a quoted attribute.
std::string escaped(std::string_view text);

std::string svg_of(const Drawing& drawing);

}  // namespace looplab
