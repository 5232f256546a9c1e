// The plot widget: axes and a grid, on which a panel draws curves, rules and markers.
#pragma once

#include <optional>

#include "app/ui/kit/decimate.hpp"
#include "app/ui/kit/ui.hpp"
#include "engine/core/axis.hpp"

namespace looplab {

struct Point {
  double x = 0;
  double y = 0;
};

enum class Stroke { solid, thin, dashed, block };

inline Text number_label(double tick) { return Text(verbatim(tick_label(tick))); }

class Plot {
 public:
  using Labeller = Text (*)(double tick);

  /// Draws the axes within `rect`. What follows is clipped to the area between them.
  Plot(Ui& ui, Rect rect, Axis x, std::string_view x_unit, Axis y, Labeller x_label = number_label,
       Labeller y_label = number_label);
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;
  ~Plot();

  const Rect& area() const { return area_; }
  Vec2 place(Point point) const;

  /// `point(i)` gives the i-th of `count`, with x rising.
  template <class Source>
  void curve(std::size_t count, Source point, Colour colour, Stroke stroke = Stroke::solid) {
    ui_.scratch_points.clear();
    decimate(
        count, [&](std::size_t i) { return place(point(i)); },
        [&](Vec2 kept) { ui_.scratch_points.emplace_back(kept); });
    draw_scratch(colour, stroke);
  }

  /// A bar up from 0. Any height above 0 is visible, however small.
  void column(double from_x, double to_x, double y, Colour colour);
  void level(double y, Colour colour);
  /// A vertical line with a small flag.
  void marker(double x, Colour colour);
  void dot(Point point, Colour colour);

  /// The x under the pointer, if it is over the plot.
  std::optional<double> hovered_x() const;

 private:
  void draw_scratch(Colour colour, Stroke stroke);

  Ui& ui_;
  Axis x_;
  Axis y_;
  Rect area_;
};

/// A sample of a stroke and its name, cut off the right of `rect`. Left out if there is no room.
void legend_entry(Ui& ui, Rect& rect, TextView name, Colour colour, Stroke stroke);

}  // namespace looplab
