#include "app/ui/plots/latency_panel.hpp"

#include <algorithm>
#include <span>

#include "app/ui/plots/latency_bar.hpp"
#include "app/ui/plots/timing_panel.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

constexpr double phase_span_s = 40;  // over two rounds of 60 Hz against 59.94
constexpr double most_phases_a_second = 250;
constexpr std::size_t most_phases = 12'000;

}  // namespace

LatencyPanel::LatencyPanel() { phases_.reserve(most_phases); }

void LatencyPanel::on_frame(const FrameSample& frame, const Settings& settings) {
  if (std::exchange(settings_, settings) != settings) {
    drift_before_ = drift_;
    running_ = {};
  } else if (frame.snapshot_age) {
    running_ += frame.interval;
  }
  const double time_s = to_seconds(frame.present);
  if (!frame.step_phase ||
      (!phases_.empty() && time_s - phases_.back().x < 1 / most_phases_a_second))
    return;
  if (phases_.size() == most_phases)
    phases_.erase(phases_.begin(), phases_.begin() + most_phases / 8);
  phases_.push_back({time_s, to_ms(*frame.step_phase)});
}

void LatencyPanel::clear() {
  phases_.clear();
  drift_before_ = drift_;
  running_ = {};
}

void LatencyPanel::show(Ui& ui, Rect strip, Rect rect, const View& view) const {
  const Figures& figures = view.history.last_row().since_change;
  caption_since_change(ui, strip, figures);
  const float width = rect.width();
  latency_bar(ui, open_card(ui, rect.cut_left(std::round(width * 0.38F), ui.gap())), figures);
  show_counts(ui, open_card(ui, rect.cut_right(std::round(width * 0.25F), ui.gap())), figures);
  show_phase(ui, open_card(ui, rect), view);
}

void LatencyPanel::show_phase(Ui& ui, Rect rect, const View& view) const {
  Rect head = rect.cut_top(ui.px(22), ui.tight());
  ui.tooltip(head,
             "How long before each frame a step last fell due. Where it wraps around, a frame gets "
             "one step more or fewer than usual.");
  const bool has_beat =
      !view.settings.steps_once_a_frame() && view.settings.policy() != StepPolicy::delta;
  if (has_beat && !phases_.empty()) {
    const Text now("{:.1f} ms", phases_.back().y);
    ui.flow(head, now, TextStyle::title, palette::simulator, Align::right);
    ui.landmarks.state("step phase", now.english());
  }
  ui.text(head, "Step phase", TextStyle::strong);
  if (!has_beat) {
    ui.paragraph(rect,
                 "This loop's steps keep no beat of their own, so they cannot slide against the "
                 "frames. Choose the accumulator to see that.",
                 TextStyle::small, palette::muted);
    return;
  }
  const History& history = view.history;
  const double origin_s = -history.seconds_at({});
  const double end_s = std::max(history.now_s(), phase_span_s);
  const std::span shown(
      std::ranges::lower_bound(phases_, origin_s + end_s - phase_span_s, {}, &Point::x),
      phases_.end());
  Plot plot(ui, rect, "Step phase", Plot::seconds(Axis::spanning(end_s - phase_span_s, end_s, 4)),
            {Axis::up_to(1000 / view.settings.hz, 0, 4), "Time (ms)"});
  plot.curve(shown.size(), [&](std::size_t i) { return Point{shown[i].x - origin_s, shown[i].y}; },
             {"Step phase", palette::simulator, Stroke::thin});
}

void LatencyPanel::show_counts(Ui& ui, Rect rect, const Figures& figures) const {
  const float height = std::min(std::floor(rect.height() / 7), ui.px(24));
  ui.text(rect.cut_top(std::min(height, ui.px(22))), "On the screen", TextStyle::strong);
  const auto line = [&](TextView label, TextView value, TextView help) {
    Rect row = rect.cut_top(height);
    ui.tooltip(row, help);
    ui.flow(row, value, TextStyle::body, palette::text, Align::right);
    ui.text(row, label, TextStyle::small, palette::muted);
    ui.landmarks.state(label.english(), value.english());
  };
  line("Shown FPS", Text("{:.1f}", figures.shown_fps), "Frames that reach the screen each second.");
  line("Discarded frames", verbatim(with_thousands(figures.discarded_frames)),
       "Frames that a newer one replaced in the mailbox swapchain.");
  line("Torn frames", verbatim(with_thousands(figures.torn_frames)),
       "Frames that the immediate swapchain showed part of the way through a refresh.");
  line("Missed deadlines", verbatim(with_thousands(figures.missed_deadlines)),
       "Frames that late pacing started too late for their place on the screen.");
  const Duration drift = drift_ - drift_before_;
  line("Drift",
       Text("{:+.{}f} ms", std::abs(to_ms(drift)) < 0.05 ? 0 : to_ms(drift),
            std::abs(to_ms(drift)) < 100 ? 1 : 0),
       "How far game time has moved ahead of real time, or behind it.");
  line("Game speed",
       running_ > row_period ? Text("{:.2f}%", 100 * (1 + Seconds(drift) / running_)) : Text("–"),
       "Game time as a share of real time.");
}

}  // namespace looplab
