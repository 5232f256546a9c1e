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
  struct Part {
    double from_s = 0;
    double to_s = 0;
  };

  explicit CapturePlots(const OpenCaptures& open) : open_(open) {}

  // Each draws the `selected` capture last, so that it is on top.
  /// Returns the seconds that have just been dragged over. It marks the findings of `selected`.
  std::optional<Part> frame_times(Ui& ui, Rect rect, std::size_t selected);
  void histogram(Ui& ui, Rect rect);
  void costs(Ui& ui, Rect rect, std::size_t selected);

  /// By `factor` around that share of the time axis. A very large one shows everything.
  void zoom(double factor, double around = 0.5);

 private:
  void follow_captures();
  void move_view(const Hit& hit, const Plot& plot);
  std::optional<Part> choose_part(Ui& ui, const Hit& hit, const Plot& plot);
  void name_nearest_frames(Ui& ui, double x) const;
  void show_seconds(double from, double length);

  const OpenCaptures& open_;
  int version_ = -1;
  std::size_t marked_ = 0;
  std::optional<double> dragged_from_s_;
  Figure frame_times_;
  Figure histogram_;
  Figure costs_;
};

}  // namespace looplab
