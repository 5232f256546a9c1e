#include "app/ui/captures/capture_plots.hpp"

#include <algorithm>

#include "app/ui/plots/timing_panel.hpp"
#include "engine/core/wording.hpp"
#include "engine/figure/histogram_labels.hpp"

namespace looplab {
namespace {

/// Opens a card with a heading, and returns the room for its plot.
Rect capture_card(Ui& ui, Rect rect, TextView title, TextView unit) {
  rect = open_card(ui, rect);
  Rect head = rect.cut_top(ui.px(18), ui.px(2));
  ui.flow(head, title, TextStyle::strong, palette::text);
  const bool fits = ui.text_width(unit, TextStyle::small) <= head.width();
  ui.text(fits ? head : rect.cut_top(ui.px(16)), unit, TextStyle::small, palette::muted);
  return rect;
}

}  // namespace

void CapturePlots::follow_captures() {
  // At four corners a dot, even six full grids stay within ImGui's 16-bit indices.
  constexpr int cloud_cells = 44;
  if (std::exchange(version_, open_.version()) == version_) return;
  show_seconds(0, longest_length_s(open_.all()));
  histogram_ = histogram_chart(open_.all(), open_.names());
  costs_ = cost_chart(open_.all(), open_.names(), cloud_cells);
}

void CapturePlots::show_seconds(double from, double length) {
  constexpr int columns = 600;
  const double whole = longest_length_s(open_.all());
  from = std::clamp(from, 0.0, std::max(whole - length, 0.0));
  frame_times_ =
      frame_time_chart(open_.all(), open_.names(), Axis::spanning(from, from + length, 8), columns);
  // A card has no room for the axis's name.
  for (Figure::Label& tick : frame_times_.x.ticks)
    tick.text = Text("{} {}", tick.text, verbatim("s"));
}

void CapturePlots::zoom(double factor, double around) {
  constexpr double shortest_s = 0.1;
  if (open_.all().empty()) return;
  follow_captures();
  const double whole = longest_length_s(open_.all());
  const Axis seconds = frame_times_.x.axis;
  const double length = seconds.high - seconds.low;
  const double next = std::clamp(length * factor, std::min(shortest_s, whole), whole);
  show_seconds(seconds.low + (length - next) * around, next);
}

void CapturePlots::frame_times(Ui& ui, Rect rect, std::size_t selected) {
  follow_captures();
  const Axis seconds = frame_times_.x.axis;
  for (std::size_t i = 0; open_.all().size() > 1 && i < open_.all().size(); ++i)
    frame_times_.series[i].colour = faded(paper::of_series(i), i == selected ? 0.85F : 0.6F);
  rect = capture_card(ui, rect, "Frame time",
                      "ms. Scroll to zoom, drag to move, and press F to see all.");
  Plot plot(ui, rect, frame_times_, Medium::card, selected);
  plot.show_button_only_on_hover();
  ui.landmarks.state("capture seconds", fmt::format("{:.2f} to {:.2f}", seconds.low, seconds.high));
  read_pointer(ui, plot);
}

void CapturePlots::read_pointer(Ui& ui, const Plot& plot) {
  const Hit hit = ui.hit("frame times", "view", plot.area());
  const ImGuiIO& io = ImGui::GetIO();
  const Axis seconds = frame_times_.x.axis;
  const double length = seconds.high - seconds.low;
  if (hit.held && io.MouseDelta.x != 0 && plot.area().width() > 0)
    show_seconds(seconds.low - io.MouseDelta.x / plot.area().width() * length, length);
  if (const auto& pinch = hit.pinch; pinch && plot.area().width() > 0) {
    const double width = plot.area().width();
    show_seconds(seconds.low - pinch->shift.x / width * length, length);
    zoom(1 / pinch->spread, std::clamp((pinch->centre.x - plot.area().min.x) / width, 0.0, 1.0));
  }
  const std::optional<double> x = plot.hovered_x();
  if (!x || hit.held) return;
  if (io.MouseWheel != 0) {
    zoom(std::pow(0.7, std::clamp(io.MouseWheel, -20.0F, 20.0F)),
         std::clamp(seconds.share(*x), 0.0, 1.0));
    return;
  }
  // The longest frame near the pointer, as that is the one that people aim at.
  std::vector<Text> lines;
  for (std::size_t i = 0; i < frame_times_.series.size(); ++i) {
    const std::vector<Point>& curve = frame_times_.series[i].points;
    const auto next = std::ranges::lower_bound(curve, *x, {}, &Point::x);
    const Point* longest = next != curve.end() ? &*next : nullptr;
    for (const Point& point : curve) {
      if (std::abs(point.x - *x) < length / 150 && (longest == nullptr || point.y > longest->y))
        longest = &point;
    }
    if (longest == nullptr) continue;
    const Text line("{}: {:.2f} ms at {:.2f} s", open_.names()[i], longest->y, longest->x);
    lines.push_back(line);
  }
  if (!lines.empty()) ui.callout(std::vector<TextView>(lines.begin(), lines.end()));
}

void CapturePlots::histogram(Ui& ui, Rect rect) {
  follow_captures();
  const std::span<const Capture> captures = open_.all();
  const Plot plot(ui, capture_card(ui, rect, "Histogram", "% of frames, by length in ms"),
                  histogram_, Medium::card);
  const std::optional<double> x = plot.hovered_x();
  if (!x) return;
  const std::size_t bin = bin_at(*x);
  std::vector<Text> lines{bin_range(bin)};
  for (std::size_t i = 0; i < captures.size(); ++i) {
    const Text line("{}: {}", open_.names()[i],
                    with_thousands(captures[i].figures.frame_histogram.counts.at(bin)));
    lines.push_back(line);
  }
  ui.callout(std::vector<TextView>(lines.begin(), lines.end()));
}

void CapturePlots::costs(Ui& ui, Rect rect, std::size_t selected) {
  follow_captures();
  rect = capture_card(ui, rect, "Processor against GPU", "ms: processor across, GPU up");
  const Plot plot(ui, rect, costs_, Medium::card,
                  costs_.series.size() - open_.all().size() + selected);
  ui.tooltip(plot.area(),
             "Each dot is a frame. Above the dashed line, the GPU took longer than the processor. "
             "Frames beyond the axes are drawn on the edge.");
}

}  // namespace looplab
