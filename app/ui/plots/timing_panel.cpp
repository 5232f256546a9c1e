#include "app/ui/plots/timing_panel.hpp"

#include <algorithm>
#include <span>

#include "engine/core/wording.hpp"
#include "engine/figure/histogram_labels.hpp"
#include "engine/metrics/summary.hpp"

namespace looplab {
namespace {

constexpr std::size_t bins = Histogram::starts_ms.size();

/// The other named timings are on the Foam, Timeline and Latency tabs. Any later ones are here.
const std::vector<Timing> rows = [] {
  std::vector here{Timing::frame,         Timing::frame_work,      Timing::step,
                   Timing::press_latency, Timing::input_latency,   Timing::picture_lag,
                   Timing::snapshot_age,  Timing::animation_error, Timing::frame_lateness,
                   Timing::step_lateness, Timing::frame_wait,      Timing::step_wait,
                   Timing::tick};
  for (std::size_t i = index_of(Timing::latency_read_wait) + 1; i < timings.size(); ++i)
    here.push_back(static_cast<Timing>(i));
  return here;
}();

void histogram(Ui& ui, Rect rect, const Figures& figures) {
  Rect head = rect.cut_top(ui.px(18), ui.px(2));
  ui.flow(head, "Histogram", TextStyle::strong, palette::text);
  const Pen steps{"steps", palette::simulator, Stroke::block};
  const Pen frames{"frames", palette::main, Stroke::block};
  legend_entry(ui, head, steps);
  legend_entry(ui, head, frames);
  constexpr TextView unit = "% by time in ms";
  ui.text(ui.text_width(unit, TextStyle::small) <= head.width() ? head : rect.cut_top(ui.px(16)),
          unit, TextStyle::small, palette::muted);

  const auto percent = [&](Timing timing, std::size_t bin) {
    const Spread& spread = figures.timings[timing];
    const Histogram& counted =
        timing == Timing::frame ? figures.frame_histogram : figures.step_histogram;
    return 100 * static_cast<double>(counted.counts.at(bin)) /
           std::max(static_cast<double>(spread.count), 1.0);
  };
  Plot plot(ui, rect, "Histogram", {{0, bins, 2}, "Time (ms)", bin_label},
            {{0, 100, 50}, "Share (%)"});
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const auto x = static_cast<double>(bin);
    plot.column(x + 0.08, x + 0.5, percent(Timing::frame, bin), frames);
    plot.column(x + 0.5, x + 0.92, percent(Timing::step, bin), steps);
  }
  if (const auto x = plot.hovered_x()) {
    const std::size_t bin = bin_at(*x);
    ui.callout({bin_range(bin), Text("{} frames", figures.frame_histogram.counts.at(bin)),
                Text("{} steps", figures.step_histogram.counts.at(bin))});
  }
}

/// A small card, as in presentation mode, leaves out the last rows and the middle percentiles.
void percentiles(Ui& ui, Rect rect, const Figures& figures) {
  const auto fitting = static_cast<std::size_t>(std::max(rect.height() / ui.px(13) - 1, 1.0F));
  const std::size_t shown = std::min(rows.size(), fitting);
  const float height = rect.height() / static_cast<float>(shown + 1);
  const bool narrow = rect.width() < ui.px(300);
  const std::array few_parts{spread_parts[0], spread_parts[3], spread_parts[4]};
  const auto parts = narrow ? std::span<const SpreadPart>(few_parts) : spread_parts;
  const float cells_width = std::min(ui.px(250), rect.width() * (narrow ? 0.54F : 0.66F));

  Rect head = rect.cut_top(height);
  const Rect titles = head.cut_right(cells_width);
  ui.text(head, "Times in ms", TextStyle::strong);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    ui.text(titles.column(part, parts.size()), translated(parts[part].key), TextStyle::small,
            palette::muted, Align::right);
  }
  for (const Timing timing : std::span(rows).first(shown)) {
    const std::size_t i = index_of(timing);
    Rect line = rect.cut_top(height);
    ui.tooltip(line, translated(timings.at(i).help));
    const Rect cells = line.cut_right(cells_width);
    ui.text(line, translated(timings.at(i).label), TextStyle::small,
            timings.at(i).of_frame == nullptr ? palette::simulator : palette::main);
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const double ms = figures.timings[i].*parts[part].ms;
      ui.text(cells.column(part, parts.size()),
              figures.timings[i].count > 0 ? Text("{:.{}f}", ms, ms < 100 ? 2 : 0) : Text("–"),
              TextStyle::small, palette::text, Align::right);
    }
  }
}

void smoothness(Ui& ui, Rect rect, const Figures& figures, bool with_cpu) {
  const double elapsed_s = std::max(figures.timings[Timing::frame].total_ms / 1000, 1e-9);
  constexpr float lines = 9;
  const float height = std::min(rect.height() / lines, ui.px(18));
  ui.text(rect.cut_top(height), "Smoothness", TextStyle::strong);
  const auto line = [&](TextView label, TextView value, TextView help) {
    Rect row = rect.cut_top(height);
    ui.tooltip(row, help);
    ui.flow(row, value, TextStyle::small, palette::text, Align::right);
    ui.text(row, label, TextStyle::small, palette::muted);
  };
  line("1% low", Text("{:.1f} FPS", figures.low_1_fps), "The rate of the slowest 1% of frames.");
  line("0.1% low", Text("{:.1f} FPS", figures.low_01_fps),
       "The rate of the slowest 0.1% of frames.");
  line("Stutter", Text("{:.1f}%", 100 * figures.stutter_share),
       "The share of time in frames over 2.5 times as long as those just before.");
  line("Repeated frames", verbatim(with_thousands(figures.repeated_frames)),
       "Frames that showed the same snapshot as the last.");
  line("Skipped snapshots", verbatim(with_thousands(figures.skipped_snapshots)),
       "Snapshots that never reached the main thread.");
  line("Backward frames", verbatim(with_thousands(figures.backward_frames)),
       "Frames that showed an older snapshot than the last.");
  if (!with_cpu) return;
  line("Main CPU", Text("{:.0f}%", 100 * figures.main_cpu_s / elapsed_s),
       "The main thread's processor time, as a share of one core.");
  line("Simulator CPU", Text("{:.0f}%", 100 * figures.sim_cpu_s / elapsed_s),
       "The simulator thread's processor time, as a share of one core.");
}

}  // namespace

Rect open_card(Ui& ui, Rect rect) {
  ui.card(rect);
  return rect.inset(ui.px(10), ui.gap());
}

void caption_since_change(const Ui& ui, Rect strip, const Figures& figures) {
  ui.text(strip.inset(ui.gap(), 0),
          Text("The {:.0f} s since a setting last changed",
               figures.timings[Timing::frame].total_ms / 1000),
          TextStyle::small, palette::muted, Align::right);
}

void timing_panel(Ui& ui, Rect strip, Rect rect, const View& view) {
  const Figures& figures = view.history.last_row().since_change;
  caption_since_change(ui, strip, figures);
  const float width = rect.width();
  histogram(ui, open_card(ui, rect.cut_left(std::round(width * 0.37F), ui.gap())), figures);
  smoothness(ui, open_card(ui, rect.cut_right(std::round(width * 0.22F), ui.gap())), figures,
             has_cpu_times(view.settings));
  percentiles(ui, open_card(ui, rect), figures);
}

}  // namespace looplab
