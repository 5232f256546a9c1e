// The three plots of the open captures, which lie over each other. What they draw is worked out
// only when the captures or the zoom change.
#pragma once

#include "app/ui/captures/open_captures.hpp"
#include "app/ui/kit/plot.hpp"
#include "engine/capture/charts.hpp"

namespace looplab {

inline Colour capture_colour(std::size_t index) { return palette::series.at(index); }

class CapturePlots {
 public:
  explicit CapturePlots(const OpenCaptures& open) : open_(open) {}

  // Each draws the `selected` capture last, so that it is on top.
  void frame_times(Ui& ui, Rect rect, std::size_t selected);
  void histogram(Ui& ui, Rect rect);
  void costs(Ui& ui, Rect rect, std::size_t selected);

  /// By `factor` around that share of the time axis. A very large one shows everything.
  void zoom(double factor, double around = 0.5);

 private:
  void follow_captures();
  void read_pointer(Ui& ui, const Plot& plot);
  void show_seconds(double from, double length);

  const OpenCaptures& open_;
  int version_ = -1;
  Figure frame_times_;
  Figure histogram_;
  Figure costs_;
};

}  // namespace looplab
