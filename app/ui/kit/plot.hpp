// The plot widget: axes and a grid, on which a panel draws curves, rules and markers. In the frame
// in which its save button is clicked, it also copies all that is drawn into a Figure.
#pragma once

#include <optional>

#include "app/ui/kit/decimate.hpp"
#include "app/ui/kit/label_rows.hpp"
#include "app/ui/kit/ui.hpp"

namespace looplab {

inline Text number_label(double tick) { return Text(verbatim(tick_label(tick))); }

/// How something is drawn, and what the legend calls it.
struct Pen {
  TextView name;
  Colour colour = 0;
  Stroke stroke = Stroke::solid;
};

class Plot {
 public:
  using Labeller = Text (*)(double tick);
  struct Scale {
    Axis axis;
    TextView name;  ///< with its unit, for a saved figure
    Labeller label = number_label;
    std::string_view unit;  ///< after each tick of the x axis, in the window
  };

  /// Draws the axes within `rect`. What follows is clipped to the area between them.
  /// `title` is for a saved figure, and must be unique in the window.
  /// With `save`, it acts as if its button had been clicked.
  Plot(Ui& ui, Rect rect, TextView title, const Scale& x, const Scale& y, bool save = false);
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;
  ~Plot();

  static Scale seconds(Axis axis) { return {axis, "Time (s)", number_label, "s"}; }

  /// For a plot with data in the corner that the save button covers.
  void show_button_only_on_hover() { button_stays_ = false; }
  const Rect& area() const { return area_; }
  Vec2 place(Point point) const;
  Point point_at(Vec2 place) const;

  /// `point(i)` gives the i-th of `count`, with x rising.
  template <class Source>
  void curve(std::size_t count, Source point, const Pen& pen) {
    ui_.scratch_points.clear();
    decimate(
        count, [&](std::size_t i) { return place(point(i)); },
        [&](Vec2 kept) { ui_.scratch_points.emplace_back(kept); });
    draw_scratch(pen);
    for (std::size_t i = 0; figure_ != nullptr && i < count; ++i)
      record(Figure::Form::curve, pen, {point(i)});
  }

  /// A line of its own, which may go any way. The window draws no more of its end than
  /// there is `room` for, in segments, and takes them off that.
  void path(std::span<const Point> points, const Pen& pen, std::size_t& room);

  /// A bar up from 0. Any height above 0 is visible, however small.
  void column(double from_x, double to_x, double y, const Pen& pen);
  void level(double y, const Pen& pen);
  /// A vertical line, from the newest to the oldest. A saved figure always has the label.
  void marker(double x, TextView label, bool show_label);
  void dot(Point point, Colour colour);

  /// For what a panel draws by itself, so that a saved figure has it too.
  void record(Figure::Form form, const Pen& pen, std::initializer_list<Point> points);
  /// Null unless the plot is being saved.
  Figure* figure() const { return figure_; }

  /// The x under the pointer, if it is over the plot.
  std::optional<double> hovered_x() const;

 private:
  void draw_axes(Rect rect, const Scale& x, const Scale& y);
  void draw_scratch(const Pen& pen);

  Ui& ui_;
  Axis x_;
  Axis y_;
  Rect area_;
  Rect save_button_;
  Hit save_hit_;
  bool button_stays_ = true;
  std::optional<LabelRows> labels_;
  Figure* figure_ = nullptr;
};

/// Starts the figure that the window will offer to save, with its axes.
Figure& begin_figure(Ui& ui, TextView title, const Plot::Scale& x, const Plot::Scale& y);
/// Adds to the series that has this form and pen, which it starts if need be.
void add_to_figure(const Ui& ui, Figure& figure, Figure::Form form, const Pen& pen,
                   std::initializer_list<Point> points);

void stroke_sample(const Ui& ui, Rect rect, const Pen& pen);
/// A sample of a stroke and its name, cut off the right of `rect`. Left out if there is no room.
void legend_entry(Ui& ui, Rect& rect, const Pen& pen);

}  // namespace looplab
