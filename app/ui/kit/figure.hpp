// A plot as plain values in its own units, so that it can be laid out again as a file.
#pragma once

#include <string>
#include <vector>

#include "app/render/palette.hpp"
#include "engine/core/axis.hpp"

namespace looplab {

struct Point {
  double x = 0;
  double y = 0;
};

/// `wide` goes under a `solid` curve, so that both show where they are equal.
enum class Stroke { solid, thin, dashed, block, wide };

/// Its texts are in the window's language.
struct Figure {
  struct Label {
    double at = 0;
    std::string text;
  };
  struct Scale {
    std::string name;  ///< with its unit
    Axis axis;
    std::vector<Label> ticks;
  };
  /// For `segments` and `boxes` the points come in pairs: two ends, or two opposite corners.
  /// A `curve` has x rising, and a `path` may go any way.
  enum class Form { curve, path, segments, boxes, dots, rings };
  struct Series {
    std::string name;  ///< empty to leave it out of the legend
    Form form = Form::curve;
    Colour colour = 0;
    Stroke stroke = Stroke::solid;
    std::vector<Point> points;
  };

  std::string title;
  std::string note;  ///< where the numbers come from
  Scale x;
  Scale y;
  std::vector<Series> series;  ///< in the order of drawing
  std::vector<Label> markers;  ///< along x, the newest first
  std::string table;           ///< its numbers as a CSV file, if it offers them
};

}  // namespace looplab
