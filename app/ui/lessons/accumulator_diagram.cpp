// A tank that each frame fills with the time that has passed, and each step drains.
#include <algorithm>

#include "app/ui/lessons/diagrams.hpp"

namespace looplab {
namespace {

/// From 0 to 1 as `share` goes from `from` to `to`.
double part_of(double share, double from, double to) {
  return std::clamp((share - from) / (to - from), 0.0, 1.0);
}

/// The sum for one frame, with the term that is being shown in its colour.
void show_sum(const Ui& ui, Rect rect, const TracedFrame& frame, double step_ms, double share) {
  const TextStyle style = rect.width() > ui.px(640) ? TextStyle::body : TextStyle::small;
  const float line_height = ui.px(ui.phone() ? 15 : 20);
  Rect line = rect.cut_top(line_height);
  const auto term = [&](TextView text, Colour colour) {
    if (rect.height() > 0 && ui.text_width(text, style) > line.width())
      line = rect.cut_top(line_height);
    ui.flow(line, text, style, colour);
  };
  term(Text("{:.1f} ms saved", frame.before_ms), palette::muted);
  term(Text("+ {:.1f} ms from this frame", frame.added_ms), palette::main);
  if (share < 0.35) return;
  term(frame.steps == 1 ? Text("− 1 step of {:.1f} ms", step_ms)
                        : Text("− {} steps of {:.1f} ms", frame.steps, step_ms),
       palette::simulator);
  if (share < 0.7) return;
  if (frame.dropped_ms >= 0.05)
    term(Text("− {:.1f} ms dropped", frame.dropped_ms), palette::escape);
  term(Text("= {:.1f} ms left", frame.left_ms), palette::text);
}

}  // namespace

bool accumulator_diagram(Ui& ui, Rect rect, const FrameRun& run, double time_s) {
  constexpr double frame_lasts_s = 3.4;
  constexpr double moves_for_s = 2.4;  // then the result stays, to be read
  const auto index = static_cast<std::size_t>(time_s / frame_lasts_s);
  if (index >= run.count) return false;
  const TracedFrame& frame = run.frames()[index];
  const double share = std::fmod(time_s, frame_lasts_s) / moves_for_s;
  const double step_ms = 1000 / run.settings.hz;

  show_sum(ui, rect.cut_bottom(ui.phone() ? 3 * ui.px(15) : ui.px(20), ui.px(2)), frame, step_ms,
           share);
  Rect alpha = rect.cut_right(ui.px(ui.phone() ? 126 : 150), ui.pad());
  ui.text(alpha.cut_bottom(ui.px(16)), "time left ÷ one step", TextStyle::small, palette::muted,
          Align::right);
  ui.text(alpha,
          share < 0.9 ? Text("alpha …")
                      : Text("alpha {:.2f}", std::clamp(frame.left_ms / step_ms, 0.0, 1.0)),
          TextStyle::title, share < 0.9 ? palette::muted : palette::text, Align::right);

  double most_ms = step_ms;
  for (const TracedFrame& each : run.frames())
    most_ms = std::max(most_ms, each.before_ms + each.added_ms);
  const int compartments = static_cast<int>(most_ms / step_ms + 0.01) + 1;
  const Rect labels = rect.cut_bottom(ui.px(16));
  const auto x_of = [&](double ms) {
    return std::round(rect.min.x + rect.width() * static_cast<float>(std::max(ms, 0.0) /
                                                                     (compartments * step_ms)));
  };
  const auto fill = [&](double from_ms, double to_ms, Colour colour) {
    if (to_ms > from_ms) ui.fill({{x_of(from_ms), rect.min.y}, {x_of(to_ms), rect.max.y}}, colour);
  };

  // Steps take their time out at the left, and the rest moves down.
  const double filled_ms = frame.before_ms + frame.added_ms * part_of(share, 0, 0.25);
  const double stepped_ms = frame.steps * step_ms;
  const double drained_ms =
      stepped_ms * part_of(share, 0.45, 0.7) + frame.dropped_ms * part_of(share, 0.75, 0.9);
  ui.fill(rect, palette::control);
  fill(0, filled_ms - drained_ms, palette::main);
  if (share >= 0.35) fill(0, stepped_ms - drained_ms, palette::simulator);
  if (share >= 0.7) fill(0, stepped_ms + frame.dropped_ms - drained_ms, palette::escape);

  const int stride = compartments / 40 + 1;
  for (int i = stride; i < compartments; i += stride)
    ui.fill({{x_of(i * step_ms), rect.min.y}, {x_of(i * step_ms) + ui.px(2), rect.max.y}},
            palette::card);
  ui.text(labels, Text("{} × {:.1f} ms", compartments, step_ms), TextStyle::small, palette::muted,
          Align::right);
  ui.text(
      labels,
      translated(stride == 1 && !ui.phone() ? "Each compartment holds the time for one step." : ""),
      TextStyle::small, palette::muted);
  return true;
}

}  // namespace looplab
