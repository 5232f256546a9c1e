#include "app/ui/rates_panel.hpp"

#include "app/ui/plot.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

using Sample = History::Sample;

constexpr std::array<std::string_view, 3> span_names{"30 s", "5 min", "1 h"};
constexpr std::array spans_s{30.0, 300.0, 3600.0};

struct Card {
  std::string_view title;
  std::string_view unit;
  std::string_view help;
  Colour colour;
  int decimals;
  double Sample::* value;
  std::string_view value_name;
  double least_top;  ///< of the y axis
  double Sample::* second = nullptr;
  double target = 0;
  std::string_view other_name;  ///< of the second curve or the target
};

/// The newest marker within a few units of the pointer, if any.
std::string_view marker_at_pointer(const Ui& ui, const Plot& plot, const History& history) {
  std::string_view text;
  for (const History::Marker& marker : history.markers()) {
    if (std::abs(plot.place({marker.time_s, 0}).x - ui.pointer().x) <= ui.px(5)) text = marker.text;
  }
  return text;
}

void show_hovered(Ui& ui, Plot& plot, const Card& card, const History& history) {
  const std::optional<double> time_s = plot.hovered_x();
  if (!time_s || history.size() == 0) return;
  const double half_row = to_seconds(row_period) / 2;
  const Sample& sample =
      history[std::min(history.first_at(*time_s - half_row), history.size() - 1)];
  plot.dot({sample.time_s, sample.*card.value}, palette::text);
  ui.callout(
      {Text("{:.{}f} {} at {:.2f} s", sample.*card.value, card.decimals, card.unit, sample.time_s),
       card.second != nullptr
           ? Text("{} frame: {:.1f} {}", card.other_name, sample.*card.second, card.unit)
           : Text(""),
       marker_at_pointer(ui, plot, history)});
}

void show_plot(Ui& ui, Rect rect, const Card& card, const History& history, double span_s) {
  const double end_s = std::max(to_seconds(history.now()), span_s);
  const std::size_t first = std::max<std::size_t>(history.first_at(end_s - span_s), 1) - 1;
  const std::size_t count = history.size() - std::min(first, history.size());
  double top = card.target;
  for (std::size_t i = 0; i < count; ++i) top = std::max(top, history[first + i].*card.value);

  // A rate that jitters just over a round cap should not flip the axis between two scales.
  const double overshoot = card.decimals > 0 ? 1.05 : 1;
  const int y_intervals = rect.height() > ui.px(64) ? 3 : 2;
  Plot plot(ui, rect, Axis::spanning(end_s - span_s, end_s, 3), "s",
            Axis::up_to(top / overshoot, std::max(card.least_top, card.target), y_intervals));
  for (const History::Marker& marker : history.markers())
    plot.marker(marker.time_s, palette::muted);
  if (card.target > 0) plot.level(card.target, palette::muted);
  const auto series = [&](double Sample::* value) {
    return [&history, first, value](std::size_t i) {
      return Point{history[first + i].time_s, history[first + i].*value};
    };
  };
  if (card.second != nullptr) {
    plot.curve(count, series(card.second), faded(card.colour, 0.55F), Stroke::thin);
  }
  plot.curve(count, series(card.value), card.colour);
  show_hovered(ui, plot, card, history);
}

void show_card(Ui& ui, Rect rect, const Card& card, std::string_view reading,
               const History& history, double span_s) {
  ui.card(rect);
  ui.landmarks.place("card", card.title, rect);
  rect = rect.inset(ui.px(10), ui.gap());
  Rect head = rect.cut_top(ui.px(52));
  ui.tooltip(head, card.help);

  Rect title = head.cut_top(ui.px(18));
  ui.flow(title, card.title, TextStyle::strong, palette::text);
  Rect second_legend = {{head.min.x, head.min.y}, {head.max.x, head.min.y + ui.px(16)}};
  ui.flow(head, reading, TextStyle::large, card.colour);
  head.cut_top(ui.px(12));
  ui.text(head, card.unit, TextStyle::small, palette::muted);
  second_legend.min.x = head.min.x;

  legend_entry(ui, title, card.value_name, card.colour, Stroke::solid);
  if (card.second != nullptr) {
    legend_entry(ui, second_legend, card.other_name, faded(card.colour, 0.55F), Stroke::thin);
  } else if (card.target > 0) {
    legend_entry(ui, second_legend, card.other_name, palette::muted, Stroke::dashed);
  }
  show_plot(ui, rect, card, history, span_s);
}

}  // namespace

void RatesPanel::show(Ui& ui, Rect strip, Rect rect, const View& view) {
  const Rect chooser = strip.cut_right(ui.px(150), ui.pad()).inset(0, ui.tight());
  span_ = segments(ui, chooser, "span", span_names, span_, TextStyle::small).value_or(span_);
  ui.tooltip(chooser, "How much time the plots show.");

  const std::array cards{
      Card{"Main FPS", "frames/s", "Frames that the main thread presents each second.",
           palette::main, 1, &Sample::main_fps, "mean", 60, &Sample::slowest_fps, 0, "slowest"},
      Card{"Simulator FPS", "steps/s", "Physics steps taken each second.", palette::simulator, 1,
           &Sample::sim_fps, "mean", 10, nullptr, view.settings.hz, "target"},
      Card{"Real-time factor", "× real time",
           "Simulated time over wall time; under 1, the world is in slow motion.", palette::accent,
           2, &Sample::realtime_factor, "mean", 1, nullptr, 1, "real time"},
      Card{"Escapes", "bodies", "Bodies that have tunnelled through a wall since the last reset.",
           palette::escape, 0, &Sample::escaped, "total", 4},
  };
  const History& history = view.history;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Card& card = cards[i];
    const Text reading =
        card.value == &Sample::escaped
            ? Text("{}", with_thousands(view.picture.snapshot->census.escaped))
        : history.size() == 0
            ? Text("–")
            : Text("{:.{}f}", history[history.size() - 1].*card.value, card.decimals);
    show_card(ui, rect.column(i, cards.size(), ui.gap()), card, reading, history,
              spans_s.at(span_));
  }
}

}  // namespace looplab
