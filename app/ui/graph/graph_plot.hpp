// The plot of the Graph tab: its curves, its zoom, and the values under the pointer.
// Main thread only.
#pragma once

#include "app/ui/graph/graph_data.hpp"
#include "app/ui/kit/plot.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

/// "Time (s)", or "Body 3: Speed (m/s)". A column is a place in Trace::Values.
Text column_title(const GraphData& data, std::size_t column);

class GraphPlot {
 public:
  /// Every quantity that is not on the x axis, of every trace.
  void show(Ui& ui, Rect rect, const GraphData& data, bool save);

  std::size_t x_column() const { return x_column_; }
  void plot_against(std::size_t column) {
    x_column_ = column;
    fit();
  }
  /// Without a name.
  Pen pen_of(const GraphData& data, std::size_t trace, std::size_t column) const;

  bool zoomed() const { return x_.has_value(); }
  void fit() { x_ = y_ = std::nullopt; }

 private:
  struct Extents {
    Range x;
    Range y;
  };

  bool against_time() const { return x_column_ < Trace::first_quantity; }
  template <class Visit>
  void each_curve(const GraphData& data, Visit visit) const;
  Extents extents_of(const GraphData& data) const;
  void draw_curves(Plot& plot, const GraphData& data, const Extents& view);
  void zoom_and_pan(Ui& ui, const Plot& plot, const Extents& view);
  void show_values(Ui& ui, Plot& plot, const GraphData& data, const Extents& view) const;

  std::size_t x_column_ = Trace::time;
  // As the user has zoomed. Against time, y follows what is in view.
  std::optional<Range> x_;
  std::optional<Range> y_;
  std::vector<Point> run_;
};

}  // namespace looplab
