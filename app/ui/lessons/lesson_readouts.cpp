#include "app/ui/lessons/lesson_panel.hpp"

#include <algorithm>

#include "app/ui/kit/plot.hpp"
#include "app/ui/kit/setting_control.hpp"
#include "engine/experiment/chart.hpp"

namespace looplab {
namespace {

Colour colour_of(const Metric& metric) {
  if (metric.key == "main_fps") return palette::main;
  return metric.key == "sim_fps"   ? palette::simulator
         : metric.key == "escaped" ? palette::escape
                                   : palette::accent;
}

const StepRecord& shown_record(const LessonPlayer& player, const Settings& settings) {
  return shows_model(player, settings) ? player.outcome() : player.live();
}

Text latest_reading(const LessonPlayer& player, const Settings& settings, std::size_t index) {
  const Metric& metric = *player.step().expected[index].metric;
  const StepRecord& record = shown_record(player, settings);
  const double latest = shows_model(player, settings) ? record.result.value(metric)
                        : record.readings.empty()     ? no_value
                                                      : record.readings.back().values[index];
  return Text(verbatim(spoken_value(latest, metric)));
}

/// Beside the number: what it was, and once that is measured, how large the change is.
void compare_with_before(Ui& ui, Rect rect, const LessonPlayer& player, const Metric& metric,
                         const Settings& settings) {
  if (player.phase() < LessonPlayer::Phase::measure) return;
  const std::optional<double> before = shown_record(player, settings).before_change(metric);
  if (!before) return;
  ui.text(rect.cut_top(std::round(rect.height() / 2)),
          Text("was {}", spoken_value(*before, metric)), TextStyle::small, palette::muted,
          Align::right);
  const auto& [setting, value] = player.step().change;
  if (player.phase() != LessonPlayer::Phase::explain || setting->get(settings) != value) return;
  const Text size = size_of_change(metric, *before, player.result().value(metric));
  ui.text(
      rect, size,
      ui.text_width(size, TextStyle::strong) <= rect.width() ? TextStyle::strong : TextStyle::small,
      palette::text, Align::right);
  ui.landmarks.state("change in " + metric.key, size.english());
}

}  // namespace

Text size_of_change(const Metric& metric, double before, double after) {
  const bool is_time = metric.key.ends_with("_ms");
  const bool is_length = is_time && metric.key.find("error") == std::string::npos;
  const double least = is_time ? 0.005 : 1e-6;                // under this it reads as 0
  const bool comparable = before >= least && after >= least;  // false if one is not a number
  if (!comparable) return {};
  const double ratio = after / before;
  if (std::abs(ratio - 1) < 0.05) return Text("about the same");
  const bool is_speed = metric.is_frame_rate() || metric.key == "realtime_factor";
  const int decimals = ratio < 9.95 ? 1 : 0;
  if (ratio > 1) {
    return is_speed    ? Text("{:.{}f} times as fast", ratio, decimals)
           : is_length ? Text("{:.{}f} times as long", ratio, decimals)
                       : Text("{:.{}f} times as large", ratio, decimals);
  }
  const Text share("{:.{}f}", 100 * ratio, ratio < 0.01 ? 2 : 0);
  return is_speed    ? Text("{}% as fast", share)
         : is_length ? Text("{}% as long", share)
                     : Text("{}% as large", share);
}

bool shows_model(const LessonPlayer& player, const Settings& settings) {
  const auto& [setting, value] = player.step().change;
  return player.fell_behind() && setting->get(settings) == value;
}

void lesson_numbers(Ui& ui, Rect rect, const LessonPlayer& player, const Settings& settings) {
  ui.card(rect);
  rect = rect.inset(ui.px(10), ui.tight());
  for (std::size_t i = 0; i < player.step().expected.size(); ++i) {
    const Metric& metric = *player.step().expected[i].metric;
    Rect line = rect.cut_top(ui.px(22));
    ui.flow(line, latest_reading(player, settings, i), TextStyle::title, colour_of(metric),
            Align::right);
    const std::optional<double> before = shown_record(player, settings).before_change(metric);
    if (before && player.phase() >= LessonPlayer::Phase::measure)
      ui.flow(line, Text("{} →", spoken_value(*before, metric)), TextStyle::small, palette::muted,
              Align::right);
    const Text label = metric_label(metric);
    ui.text(line, label, ui.text_width(label) <= line.width() ? TextStyle::body : TextStyle::small);
  }
}

void lesson_readouts(Ui& ui, Rect rect, const LessonPlayer& player, const Settings& settings) {
  constexpr double span_s = 20;
  const std::vector<Expectation>& expected = player.step().expected;
  const StepRecord& record = shown_record(player, settings);
  const auto& readings = record.readings;
  const double end_s = std::max(readings.empty() ? 0 : readings.back().time_s, span_s);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Metric& metric = *expected[i].metric;
    Rect card = rect.column(i, expected.size(), ui.gap());
    ui.card(card);
    card = card.inset(ui.px(10), ui.px(6));
    const Text label = metric_label(metric);
    ui.text(card.cut_top(ui.px(18)), label,
            ui.text_width(label, TextStyle::strong) <= card.width() ? TextStyle::strong
                                                                    : TextStyle::small);
    Rect line = card.cut_top(ui.px(36));
    const Text now = latest_reading(player, settings, i);
    ui.text(line, now, TextStyle::large, colour_of(metric));
    line.cut_left(ui.text_width(now, TextStyle::large), ui.gap());
    compare_with_before(ui, line, player, metric, settings);

    double top = 0;
    double bottom = 0;
    for (const StepRecord::Reading& reading : readings) {
      if (reading.time_s < end_s - span_s) continue;
      top = std::max(top, reading.values[i]);
      bottom = std::min(bottom, reading.values[i]);
    }
    Axis values = Axis::up_to(top / 1.1,
                              metric.whole ? 3
                              : top > 0    ? 0.01
                                           : 1,
                              card.height() > ui.px(90) ? 3 : 2);
    values.high *= 1.12;
    if (bottom < 0) values = Axis::around(std::min(bottom, -0.01), top, 2);
    Plot plot(ui, card, label, Plot::seconds(Axis::spanning(end_s - span_s, end_s, 2)),
              {values, label, labeller_for(metric)});
    const auto& [setting, value] = player.step().change;
    if (const auto changed = record.changed_at_s)
      plot.marker(*changed,
                  Text("{}: {}", translated(setting->label), value_label(*setting, value)), false);
    plot.curve(readings.size(),
               [&](std::size_t n) { return Point{readings[n].time_s, readings[n].values[i]}; },
               {label, colour_of(metric)});
  }
}

}  // namespace looplab
