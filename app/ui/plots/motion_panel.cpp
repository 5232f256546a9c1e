#include "app/ui/plots/motion_panel.hpp"

#include <algorithm>
#include <span>

#include "app/ui/kit/engine_labels.hpp"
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

void card(Ui& ui, Rect rect, TextView title, TextView quantity, TextView reading, Motions samples,
          std::initializer_list<Curve> curves) {
  ui.card(rect);
  rect = rect.inset(ui.px(10), ui.gap());
  Rect head = rect.cut_top(ui.px(18));
  ui.flow(head, title, TextStyle::strong, palette::text);
  ui.text(rect.cut_top(ui.px(26)), samples.empty() ? verbatim("–") : reading, TextStyle::title,
          palette::accent);
  if (samples.empty()) {
    ui.paragraph(rect,
                 translated(curves.begin()->name.english() == "kinetic"
                                ? "No step has been taken yet."
                                : "Select one body, and let the world run."),
                 TextStyle::small, palette::muted);
    return;
  }
  // A narrow card gives the legend a line of its own.
  if (curves.size() > 1 && head.width() < ui.px(110) && rect.height() > ui.px(90))
    head = rect.cut_top(ui.px(16));
  double low = 0;
  double high = 0.1;
  for (const Curve& curve : curves) {
    if (curves.size() > 1) legend_entry(ui, head, {curve.name, curve.colour, curve.stroke});
    for (const MotionPanel::Sample& sample : samples) {
      low = std::min(low, curve.value(sample.motion));
      high = std::max(high, curve.value(sample.motion));
    }
  }
  const Axis values = Axis::around(low, high, 3);
  const double end_s = std::max(samples.back().time_s, motion_span_s);
  Plot plot(
      ui, rect, title,
      {Axis::spanning(end_s - motion_span_s, end_s, 3), "Simulated time (s)", number_label, "s"},
      {values, quantity});
  for (const Curve& curve : curves) {
    plot.curve(
        samples.size(),
        [&](std::size_t i) { return Point{samples[i].time_s, curve.value(samples[i].motion)}; },
        {curve.name, curve.colour, curve.stroke});
  }
}

void error_card(Ui& ui, Rect rect, Motions samples) {
  const MotionPanel::Sample now = samples.empty() ? MotionPanel::Sample() : samples.back();
  float joint_error_m = 0;
  float overlap_m = 0;
  for (const MotionPanel::Sample& sample : samples) {
    if (sample.error.stretch != now.error.stretch) continue;
    joint_error_m = std::max(joint_error_m, sample.error.joint_error_m);
    overlap_m = std::max(overlap_m, sample.error.overlap_m);
  }
  const auto readings = error_readings(relative_change(now.error.start_j, now.motion.total_j()),
                                       joint_error_m, overlap_m);
  const std::array large{now.error.gains_energy || now.error.loses_energy, now.error.joint_is_apart,
                         now.error.body_has_sunk};

  ui.card(rect);
  rect = rect.inset(ui.px(10), ui.gap());
  ui.text(rect.cut_top(ui.px(18), ui.tight()), "Solver error", TextStyle::strong);
  const bool expected = !now.error.scene_keeps_energy && !now.error.gains_energy;
  const TextView caveat = "This scene changes its own energy, so that figure is not all error.";
  const float needed = ui.paragraph_height(rect.width(), caveat, TextStyle::small);
  const Rect note = rect.cut_bottom(rect.height() - needed > ui.px(70) ? needed : 0);
  const bool changed =
      std::abs(now.motion.total_j() - now.error.start_j) > 1e-3 * now.error.start_j;
  if (expected && changed && note.height() > 0)
    ui.paragraph(note, caveat, TextStyle::small, palette::muted);
  const float height = std::min(std::floor(rect.height() / 3), ui.px(36));
  for (std::size_t i = 0; i < readings.size(); ++i) {
    Rect line = rect.cut_top(height);
    const TextView value = samples.empty() ? verbatim("–") : readings[i].value;
    ui.tooltip(line, readings[i].help);
    const Colour ink = i == 0 && expected ? palette::muted : palette::accent;
    ui.flow(line, value, TextStyle::title, large[i] ? palette::warning : ink, Align::right);
    const bool fits = ui.text_width(readings[i].label, TextStyle::small) <= line.width();
    ui.text(line, fits ? readings[i].label : readings[i].short_label, TextStyle::small,
            palette::muted);
    ui.landmarks.state(readings[i].label.english(), value.english());
  }
}

}  // namespace

MotionPanel::MotionPanel() { samples_.reserve(most_motions); }

void MotionPanel::on_step(const StepSample& step) {
  if (step.quantities.epoch < epoch_) return;
  if (samples_.size() == most_motions)
    samples_.erase(samples_.begin(), samples_.begin() + most_motions / 8);
  samples_.push_back({to_seconds(step.progress.simulated) - origin_s_, step.motion, step.error});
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

  error_card(ui, rect.cut_right(std::min(ui.px(220), std::floor(rect.width() / 4)), ui.gap()), all);
  const Motion& motion = now.motion;
  card(ui, rect.column(0, 3, ui.gap()),
       count > 0 ? Text("Position of body {}", motion.body) : Text("Position"), "Position (m)",
       Text("{:.2f}, {:.2f} m", motion.position.x, motion.position.y), watched,
       {{"y", palette::series[2], Stroke::solid,
         [](const Motion& m) -> double { return m.position.y; }},
        {"x", palette::series[0], Stroke::thin,
         [](const Motion& m) -> double { return m.position.x; }}});
  card(ui, rect.column(1, 3, ui.gap()), "Speed", "Speed (m/s)",
       Text("{:.2f} m/s", motion.speed_m_s), watched,
       {{"speed", palette::series[2], Stroke::solid,
         [](const Motion& m) -> double { return m.speed_m_s; }}});
  card(ui, rect.column(2, 3, ui.gap()), "Energy", "Energy (J)",
       Text("{:.{}f} J", motion.total_j(), motion.total_j() < 1000 ? 1 : 0), all,
       {{"kinetic", palette::series[0], Stroke::thin, [](const Motion& m) { return m.kinetic_j; }},
        {"total", palette::accent, Stroke::solid, [](const Motion& m) { return m.total_j(); }}});
  ui.landmarks.state("watched", std::to_string(motion.body));
}

}  // namespace looplab
