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
  marked_ = std::min(marked_, open_.all().size() - 1);
  const Axis whole = time_span(open_.all());
  show_seconds(whole.low, whole.high - whole.low);
  histogram_ = histogram_chart(open_.all(), open_.names());
  costs_ = cost_chart(open_.all(), open_.names(), cloud_cells);
}

void CapturePlots::show_seconds(double from, double length) {
  constexpr int columns = 600;
  const Axis whole = time_span(open_.all());
  from = std::clamp(from, whole.low, std::max(whole.high - length, whole.low));
  frame_times_ = frame_time_chart(open_.all(), open_.names(),
                                  Axis::spanning(from, from + length, 8), columns, marked_);
  // A card has no room for the axis's name.
  for (Figure::Label& tick : frame_times_.x.ticks)
    tick.text = Text("{} {}", tick.text, verbatim("s"));
}

void CapturePlots::zoom(double factor, double around) {
  constexpr double shortest_s = 0.1;
  if (open_.all().empty()) return;
  follow_captures();
  const double whole = time_span(open_.all()).high - time_span(open_.all()).low;
  const Axis seconds = frame_times_.x.axis;
  const double length = seconds.high - seconds.low;
  const double next = std::clamp(length * factor, std::min(shortest_s, whole), whole);
  show_seconds(seconds.low + (length - next) * around, next);
}

std::optional<CapturePlots::Part> CapturePlots::frame_times(Ui& ui, Rect rect,
                                                            std::size_t selected) {
  follow_captures();
  const Axis seconds = frame_times_.x.axis;
  if (std::exchange(marked_, selected) != selected)
    show_seconds(seconds.low, seconds.high - seconds.low);
  const bool has_both = open_.all().size() == 1 && !open_.all()[0].shown.empty();
  const TextView unit =
      has_both ? TextView("ms on the screen, and in grey between presents.") : TextView("ms.");
  rect = capture_card(ui, rect, "Frame time", Text("{} Drag over the part to keep.", unit));
  Plot plot(ui, rect, frame_times_, Medium::card);
  plot.show_button_only_on_hover();
  ui.landmarks.state("capture seconds", fmt::format("{:.2f} to {:.2f}", seconds.low, seconds.high));
  const Hit hit = ui.hit("frame times", "view", plot.area());
  const std::optional<Part> part = choose_part(ui, hit, plot);
  move_view(hit, plot);
  if (const std::optional<double> x = plot.hovered_x(); x && !hit.held) name_nearest_frames(ui, *x);
  return part;
}

std::optional<CapturePlots::Part> CapturePlots::choose_part(Ui& ui, const Hit& hit,
                                                            const Plot& plot) {
  const Rect area = plot.area();
  if (hit.pinch || ImGui::GetIO().KeyShift || !(hit.held || hit.released) || area.width() <= 0) {
    dragged_from_s_.reset();
    return std::nullopt;
  }
  const float x = std::clamp(ui.pointer().x, area.min.x, area.max.x);
  const double now_s = plot.point_at({x, area.min.y}).x;
  const double began_s = dragged_from_s_.value_or(now_s);
  dragged_from_s_ = began_s;
  const Part part{std::min(began_s, now_s), std::max(began_s, now_s)};
  const float left = plot.place({part.from_s, 0}).x;
  const float right = plot.place({part.to_s, 0}).x;
  if (right - left < ui.px(12)) return std::nullopt;  // as yet it is only a click
  const Colour veil = faded(palette::card, 0.75F);
  ui.fill({area.min, {left, area.max.y}}, veil);
  ui.fill({{right, area.min.y}, area.max}, veil);
  ui.canvas().AddRect({left, area.min.y + 1}, {right, area.max.y}, palette::text);
  ui.callout({Text("Keep {:.2f} to {:.2f} s", part.from_s, part.to_s)});
  return hit.released ? std::optional(part) : std::nullopt;
}

void CapturePlots::move_view(const Hit& hit, const Plot& plot) {
  const ImGuiIO& io = ImGui::GetIO();
  const Axis seconds = frame_times_.x.axis;
  const double length = seconds.high - seconds.low;
  const double width = plot.area().width();
  if (width <= 0) return;
  if (hit.held && io.KeyShift) show_seconds(seconds.low - io.MouseDelta.x / width * length, length);
  if (const auto& pinch = hit.pinch) {
    show_seconds(seconds.low - pinch->shift.x / width * length, length);
    zoom(1 / pinch->spread, std::clamp((pinch->centre.x - plot.area().min.x) / width, 0.0, 1.0));
  }
  if (const std::optional<double> x = plot.hovered_x(); x && !hit.held && io.MouseWheel != 0) {
    zoom(std::pow(0.7, std::clamp(io.MouseWheel, -20.0F, 20.0F)),
         std::clamp(seconds.share(*x), 0.0, 1.0));
  }
}

// The longest frame near the pointer, as that is the one that people aim at.
void CapturePlots::name_nearest_frames(Ui& ui, double x) const {
  const double reach = (frame_times_.x.axis.high - frame_times_.x.axis.low) / 150;
  std::vector<Text> lines;
  for (const Figure::Series& series : frame_times_.series) {
    if (series.form != Figure::Form::curve) continue;
    const auto next = std::ranges::lower_bound(series.points, x, {}, &Point::x);
    const Point* longest = next != series.points.end() ? &*next : nullptr;
    for (const Point& point : series.points) {
      if (std::abs(point.x - x) < reach && (longest == nullptr || point.y > longest->y))
        longest = &point;
    }
    if (longest == nullptr) continue;
    const Text line("{}: {:.2f} ms at {:.2f} s", series.name, longest->y, longest->x);
    lines.push_back(line);
  }
  if (!lines.empty()) ui.callout(std::vector<TextView>(lines.begin(), lines.end()));
}

void CapturePlots::histogram(Ui& ui, Rect rect) {
  follow_captures();
  const std::span<const Capture> captures = open_.all();
  const bool has_shown =
      std::ranges::any_of(captures, [](const Capture& c) { return !c.shown.empty(); });
  const TextView unit = has_shown ? TextView("% of frames, by ms between presents")
                                  : TextView("% of frames, by length in ms");
  const Plot plot(ui, capture_card(ui, rect, "Histogram", unit), histogram_, Medium::card);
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
