#include "app/ui/captures/capture_plots.hpp"

#include <algorithm>
#include <numeric>

#include "app/ui/kit/histogram_labels.hpp"
#include "app/ui/kit/strokes.hpp"
#include "app/ui/plots/timing_panel.hpp"
#include "engine/core/wording.hpp"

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

bool CapturePlots::has_costs() const {
  return std::ranges::any_of(open_.all(),
                             [](const Capture& c) { return c.gpu_bound_share.has_value(); });
}

void CapturePlots::follow_captures() {
  // At four corners a dot, even six full grids stay within ImGui's 16-bit indices.
  constexpr int cloud_cells = 44;
  if (std::exchange(version_, open_.version()) == version_) return;
  show_seconds(0, longest_length_s(open_.all()));
  cost_ms_ = cost_axis(open_.all());
  clouds_.clear();
  for (const Capture& capture : open_.all())
    clouds_.push_back(cost_cloud(capture, cost_ms_, cloud_cells));
}

void CapturePlots::show_seconds(double from, double length) {
  constexpr int columns = 600;
  const double whole = longest_length_s(open_.all());
  from = std::clamp(from, 0.0, std::max(whole - length, 0.0));
  seconds_ = Axis::spanning(from, from + length, 8);
  curves_.clear();
  double top = 0;
  for (const Capture& capture : open_.all()) {
    for (const CapturePoint& point :
         curves_.emplace_back(frame_time_curve(capture, seconds_, columns))) {
      if (point.x >= from) top = std::max(top, point.y);
    }
  }
  frame_ms_ = Axis::up_to(top, 1, 4);
}

void CapturePlots::zoom(double factor, double around) {
  constexpr double shortest_s = 0.1;
  if (open_.all().empty()) return;
  follow_captures();
  const double whole = longest_length_s(open_.all());
  const double length = seconds_.high - seconds_.low;
  const double next = std::clamp(length * factor, std::min(shortest_s, whole), whole);
  show_seconds(seconds_.low + (length - next) * around, next);
}

std::vector<std::size_t> CapturePlots::drawing_order(const Plot& plot, std::size_t selected) const {
  std::vector<std::size_t> order(open_.all().size());
  std::iota(order.begin(), order.end(), 0);
  if (plot.figure() != nullptr) return order;  // which a saved figure's legend follows
  std::erase(order, selected);
  order.push_back(selected);
  return order;
}

Pen CapturePlots::pen_of(std::size_t index, Stroke stroke) const {
  return {verbatim(open_.names().at(index)), capture_colour(index), stroke};
}

void CapturePlots::frame_times(Ui& ui, Rect rect, std::size_t selected) {
  follow_captures();
  Plot plot(ui,
            capture_card(ui, rect, "Frame time",
                         "ms. Scroll to zoom, drag to move, and press F to see all."),
            "Frame time", Plot::seconds(seconds_), {frame_ms_, "Frame time (ms)"});
  plot.show_button_only_on_hover();
  for (const std::size_t i : drawing_order(plot, selected)) {
    const std::vector<CapturePoint>& curve = curves_[i];
    if (curve.size() == 1) plot.dot({curve[0].x, curve[0].y}, capture_colour(i));
    Pen pen = pen_of(i, Stroke::thin);
    if (curves_.size() > 1) pen.colour = faded(pen.colour, i == selected ? 0.85F : 0.6F);
    plot.curve(
        curve.size(),
        [&](std::size_t at) { return Point{curve[at].x, std::min(curve[at].y, frame_ms_.high)}; },
        pen);
  }
  ui.landmarks.state("capture seconds",
                     fmt::format("{:.2f} to {:.2f}", seconds_.low, seconds_.high));
  read_pointer(ui, plot);
}

void CapturePlots::read_pointer(Ui& ui, const Plot& plot) {
  const Hit hit = ui.hit("frame times", "view", plot.area());
  const ImGuiIO& io = ImGui::GetIO();
  const double length = seconds_.high - seconds_.low;
  if (hit.held && io.MouseDelta.x != 0 && plot.area().width() > 0)
    show_seconds(seconds_.low - io.MouseDelta.x / plot.area().width() * length, length);
  const std::optional<double> x = plot.hovered_x();
  if (!x || hit.held) return;
  if (io.MouseWheel != 0) {
    zoom(std::pow(0.7, std::clamp(io.MouseWheel, -20.0F, 20.0F)),
         std::clamp(seconds_.share(*x), 0.0, 1.0));
    return;
  }
  // The longest frame near the pointer, as that is the one that people aim at.
  std::vector<Text> lines;
  for (std::size_t i = 0; i < curves_.size(); ++i) {
    const std::vector<CapturePoint>& curve = curves_[i];
    const auto next = std::ranges::lower_bound(curve, *x, {}, &CapturePoint::x);
    const CapturePoint* longest = next != curve.end() ? &*next : nullptr;
    for (const CapturePoint& point : curve) {
      if (std::abs(point.x - *x) < length / 150 && (longest == nullptr || point.y > longest->y))
        longest = &point;
    }
    if (longest == nullptr) continue;
    const Text line("{}: {:.2f} ms at {:.2f} s", open_.names()[i], longest->y, longest->x);
    lines.push_back(line);
  }
  if (!lines.empty()) ui.callout(std::vector<TextView>(lines.begin(), lines.end()));
}

void CapturePlots::histogram(Ui& ui, Rect rect) const {
  const std::span<const Capture> captures = open_.all();
  const auto [bins, percent] = histogram_axes(captures);
  Plot plot(ui, capture_card(ui, rect, "Histogram", "% of frames, by length in ms"), "Histogram",
            {bins, "Time (ms)", bin_label}, {percent, "Share (%)"});
  for (std::size_t i = 0; i < captures.size(); ++i) {
    for (std::size_t bin = 0; bin < Histogram::starts_ms.size(); ++bin) {
      const auto [from, to] = histogram_bar(bin, i, captures.size());
      plot.column(from, to, histogram_percent(captures[i], bin), pen_of(i, Stroke::block));
    }
  }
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
  Plot plot(ui, capture_card(ui, rect, "Processor against GPU", "ms: processor across, GPU up"),
            "Processor against GPU", {cost_ms_, "Processor time (ms)"},
            {cost_ms_, "GPU time (ms)"});
  const Point origin{0, 0};
  const Point corner{cost_ms_.high, cost_ms_.high};
  dashed_line(ui.canvas(), plot.place(origin), plot.place(corner), palette::muted, 1, ui.px(7));
  plot.record(Figure::Form::segments, {{}, palette::muted, Stroke::dashed}, {origin, corner});
  const Vec2 half{ui.stroke(1.5F) * 0.75F, ui.stroke(1.5F) * 0.75F};
  for (const std::size_t i : drawing_order(plot, selected)) {
    const Pen pen = pen_of(i, Stroke::block);
    for (const auto& [x, y] : clouds_[i]) {
      const Vec2 place = plot.place({x, y});
      ui.fill({place - half, place + half}, faded(pen.colour, 0.8F));
      plot.record(Figure::Form::dots, pen, {{x, y}});
    }
  }
  ui.tooltip(plot.area(),
             "Each dot is a frame. Above the dashed line, the GPU took longer than the processor. "
             "Frames beyond the axes are drawn on the edge.");
}

}  // namespace looplab
