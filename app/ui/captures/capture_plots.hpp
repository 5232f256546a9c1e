// The three plots of the open captures, which lie over each other. What they draw is worked out
// only when the captures or the zoom change.
#pragma once

#include "app/ui/captures/open_captures.hpp"
#include "app/ui/kit/plot.hpp"
#include "engine/capture/plot_points.hpp"

namespace looplab {

inline Colour capture_colour(std::size_t index) { return palette::series.at(index); }

class CapturePlots {
 public:
  explicit CapturePlots(const OpenCaptures& open) : open_(open) {}

  // Each draws the `selected` capture last, so that it is on top.
  void frame_times(Ui& ui, Rect rect, std::size_t selected);
  void histogram(Ui& ui, Rect rect) const;
  void costs(Ui& ui, Rect rect, std::size_t selected);

  bool has_costs() const;
  /// By `factor` around that share of the time axis. A very large one shows everything.
  void zoom(double factor, double around = 0.5);

 private:
  void follow_captures();
  void read_pointer(Ui& ui, const Plot& plot);
  void show_seconds(double from, double length);
  std::vector<std::size_t> drawing_order(const Plot& plot, std::size_t selected) const;
  Pen pen_of(std::size_t index, Stroke stroke) const;

  const OpenCaptures& open_;
  int version_ = -1;
  Axis seconds_;
  Axis frame_ms_;
  Axis cost_ms_;
  std::vector<std::vector<CapturePoint>> curves_;
  std::vector<std::vector<CapturePoint>> clouds_;
};

}  // namespace looplab
