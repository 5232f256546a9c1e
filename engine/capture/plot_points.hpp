// A capture reduced to what a plot can show, for the window and the report alike. However many
// frames it has, no spike or outlier is lost.
#pragma once

#include <span>

#include "engine/capture/capture.hpp"
#include "engine/core/axis.hpp"

namespace looplab {

struct CapturePoint {
  double x = 0;
  double y = 0;
};

/// Frame time in ms against seconds: the shortest and the longest frame in each of `columns` parts
/// of the axis, and one frame beyond each end.
std::vector<CapturePoint> frame_time_curve(const Capture& capture, const Axis& seconds,
                                           int columns);

/// GPU time against processor time: one frame from each square of a grid of `cells` by `cells`.
/// Those beyond the axis are put on its edge.
std::vector<CapturePoint> cost_cloud(const Capture& capture, const Axis& ms, int cells);
/// For both directions of that plot. It holds 99% of the frames of each capture.
Axis cost_axis(std::span<const Capture> captures);

/// The share of the frames in a bin, in percent.
double histogram_percent(const Capture& capture, std::size_t bin);

/// Where that capture's bar starts and ends, on an axis on which each bin is one unit wide.
inline std::pair<double, double> histogram_bar(std::size_t bin, std::size_t capture,
                                               std::size_t captures) {
  constexpr double margin = 0.08;
  const double width = (1 - 2 * margin) / static_cast<double>(captures);
  const double from = static_cast<double>(bin) + margin + width * static_cast<double>(capture);
  return {from, from + width};
}

/// The axes of a histogram: the bins from the first in use to the last, and the percentages.
struct HistogramAxes {
  Axis bins;
  Axis percent;
};
HistogramAxes histogram_axes(std::span<const Capture> captures);

double longest_length_s(std::span<const Capture> captures);

}  // namespace looplab
