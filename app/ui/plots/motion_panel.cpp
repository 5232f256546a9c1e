#include "app/ui/plots/motion_panel.hpp"

#include <algorithm>
#include <span>

#include "app/ui/kit/plot.hpp"

namespace looplab {
namespace {

constexpr double motion_span_s = 10;
constexpr std::size_t most_motions = 24'000;  // 10 s at the highest rate, and some to spare

using Motions = std::span<const MotionPanel::Sample>;

struct Curve {
  TextView name;
  Colour colour;
  Stroke stroke;
  double (*value)(const Motion&);
};

void card(Ui& ui, Rect rect, TextView title, TextView reading, Motions samples,
          std::initializer_list<Curve> curves) {
  ui.card(rect);
  rect = rect.inset(ui.px(10), ui.gap());
  Rect head = rect.cut_top(ui.px(18));
  ui.flow(head, title, TextStyle::strong, palette::text);
  ui.text(rect.cut_top(ui.px(26)), samples.empty() ? verbatim("–") : reading, TextStyle::title,
          palette::accent);
  if (samples.empty()) {
    ui.text(rect,
            translated(curves.begin()->name.english() == "kinetic"
                           ? "No step has been taken yet."
                           : "Select one body, and let the world run."),
            TextStyle::small, palette::muted, Align::centre);
    return;
  }
  double low = 0;
  double high = 0.1;
  for (const Curve& curve : curves) {
    if (curves.size() > 1) legend_entry(ui, head, curve.name, curve.colour, curve.stroke);
    for (const MotionPanel::Sample& sample : samples) {
      low = std::min(low, curve.value(sample.motion));
      high = std::max(high, curve.value(sample.motion));
    }
  }
  Axis values = Axis::spanning(low, high, 3);
  values.low = std::floor(low / values.step) * values.step;
  values.high = std::ceil(high / values.step) * values.step;
  const double end_s = std::max(samples.back().time_s, motion_span_s);
  Plot plot(ui, rect, Axis::spanning(end_s - motion_span_s, end_s, 3), "s", values);
  for (const Curve& curve : curves) {
    plot.curve(
        samples.size(),
        [&](std::size_t i) { return Point{samples[i].time_s, curve.value(samples[i].motion)}; },
        curve.colour, curve.stroke);
  }
}

}  // namespace

MotionPanel::MotionPanel() { samples_.reserve(most_motions); }

void MotionPanel::on_step(const StepSample& step) {
  if (samples_.size() == most_motions)
    samples_.erase(samples_.begin(), samples_.begin() + most_motions / 8);
  samples_.push_back({to_seconds(step.progress.simulated), step.motion});
}

void MotionPanel::show(Ui& ui, Rect strip, Rect rect) const {
  ui.text(strip.inset(ui.gap(), 0), "Each step, over simulated time", TextStyle::small,
          palette::muted, Align::right);
  const Sample now = samples_.empty() ? Sample() : samples_.back();
  const Motions all(
      std::ranges::lower_bound(samples_, now.time_s - motion_span_s, {}, &Sample::time_s),
      samples_.end());
  std::size_t count = 0;
  while (now.motion.body != 0 && count < all.size() &&
         all[all.size() - 1 - count].motion.body == now.motion.body)
    ++count;
  const Motions watched = all.last(count);

  const Motion& motion = now.motion;
  card(ui, rect.column(0, 3, ui.gap()),
       count > 0 ? Text("Position of body {}", motion.body) : Text("Position"),
       Text("{:.2f}, {:.2f} m", motion.position.x, motion.position.y), watched,
       {{"y", palette::series[2], Stroke::solid,
         [](const Motion& m) -> double { return m.position.y; }},
        {"x", palette::series[0], Stroke::thin,
         [](const Motion& m) -> double { return m.position.x; }}});
  card(ui, rect.column(1, 3, ui.gap()), "Speed", Text("{:.2f} m/s", motion.speed_m_s), watched,
       {{"speed", palette::series[2], Stroke::solid,
         [](const Motion& m) -> double { return m.speed_m_s; }}});
  card(ui, rect.column(2, 3, ui.gap()), "Energy of the world",
       Text("{:.{}f} J", motion.total_j(), motion.total_j() < 1000 ? 1 : 0), all,
       {{"kinetic", palette::series[0], Stroke::thin, [](const Motion& m) { return m.kinetic_j; }},
        {"total", palette::accent, Stroke::solid, [](const Motion& m) { return m.total_j(); }}});
  ui.landmarks.state("watched", std::to_string(motion.body));
}

}  // namespace looplab
