// The charts of captures, which lie over each other under these names, for the window and the
// report alike. However many frames a capture has, no spike or outlier is lost.
#pragma once

#include <span>

#include "engine/capture/capture.hpp"
#include "engine/figure/figure.hpp"

namespace looplab {

/// Frame time against seconds: the shortest and the longest frame in each of `columns` parts of
/// the axis, and one frame beyond each end. They are the times on the screen, where a file has
/// those. The findings of capture `marked` are drawn on it.
Figure frame_time_chart(std::span<const Capture> captures, std::span<const std::string> names,
                        const Axis& seconds, int columns, std::optional<std::size_t> marked = {});

Figure histogram_chart(std::span<const Capture> captures, std::span<const std::string> names);

/// GPU time against processor time: one frame from each square of a grid of `cells` by `cells`.
/// Its last series are the captures', in their order.
/// The axes hold 99% of the frames of each capture, and the rest are put on the edge.
Figure cost_chart(std::span<const Capture> captures, std::span<const std::string> names, int cells);

/// Whether `cost_chart` has anything to show.
bool have_costs(std::span<const Capture> captures);
/// From the earliest start to the latest end, in seconds.
Axis time_span(std::span<const Capture> captures);

}  // namespace looplab
