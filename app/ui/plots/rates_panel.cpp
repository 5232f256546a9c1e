#include "app/ui/plots/rates_panel.hpp"

#include "app/ui/kit/plot.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

using Sample = History::Sample;

constexpr std::array<TextView, 3> span_names{"30 s", "5 min", "1 h"};
constexpr std::array spans_s{30.0, 300.0, 3600.0};

struct Card {
  TextView title;
  TextView unit;
  TextView help;
  Colour colour;
  int decimals;
  double Sample::* value;
  TextView value_name;
  bool is_rate;  ///< the two rates share a scale, so that they can be compared
  double Sample::* second = nullptr;
  double target = 0;
  TextView other_name;  ///< of the second curve or the target
};

/// The first few markers near the pointer, a line each.
Text markers_at_pointer(const Ui& ui, const Plot& plot, const History& history) {
  constexpr int most_lines = 6;
  Text text;
  int lines = 0;
  for (const History::Marker& marker : history.markers()) {
    if (std::abs(plot.place({marker.time_s, 0}).x - ui.pointer().x) > ui.px(5) ||
        ++lines > most_lines)
      continue;
    const Text line("{:.1f} s: {}", marker.time_s, marker.text);
    text = lines > 1 ? Text("{}\n{}", text, line) : line;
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
       markers_at_pointer(ui, plot, history)});
}

void show_plot(Ui& ui, Rect rect, const Card& card, const History& history, double span_s) {
  const double end_s = std::max(to_seconds(history.now()), span_s);
  const std::size_t first = std::max<std::size_t>(history.first_at(end_s - span_s), 1) - 1;
  const std::size_t count = history.size() - std::min(first, history.size());
  double top = card.is_rate ? history.last_row().settings.hz : card.decimals > 0 ? card.target : 4;
  for (std::size_t i = 0; i < count; ++i) {
    const Sample& sample = history[first + i];
    top = std::max(top,
                   card.is_rate ? std::max(sample.main_fps, sample.sim_fps) : sample.*card.value);
  }
  // The headroom takes a rate that jitters just over a round cap, so the scale stays put.
  constexpr double headroom = 1.15;
  Axis values = Axis::up_to(top / 1.12, 0, rect.height() > ui.px(80) ? 4 : 2);
  values.high *= headroom;
  Plot plot(ui, rect, Axis::spanning(end_s - span_s, end_s, rect.width() > ui.px(170) ? 3 : 1), "s",
            values);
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

/// Up to a second's rows since the last change. One row alone reads 48 or 52 for a steady 50 steps
/// a second that are taken within 60 frames.
double reading_of(const History& history, const Card& card) {
  const double changed_s = history.markers().empty() ? 0 : history.markers().back().time_s;
  const std::size_t newest = history.size() - 1;
  const std::size_t first = std::clamp(history.first_at(changed_s + 0.5),
                                       newest - std::min<std::size_t>(newest, 3), newest);
  double sum = 0;
  for (std::size_t i = first; i <= newest; ++i) sum += history[i].*card.value;
  return sum / static_cast<double>(newest - first + 1);
}

void show_card(Ui& ui, Rect rect, const Card& card, TextView reading, const History& history,
               double span_s) {
  ui.card(rect);
  ui.landmarks.place("card", card.title.english(), rect);
  rect = rect.inset(ui.px(10), ui.gap());
  Rect head = rect.cut_top(ui.px(52));
  ui.tooltip(head, card.help);

  Rect title = head.cut_top(ui.px(18));
  ui.flow(title, card.title, TextStyle::strong, palette::text);
  Rect second_legend = {{head.min.x, head.min.y}, {head.max.x, head.min.y + ui.px(16)}};
  const bool fits = ui.text_width(reading, TextStyle::large) <= head.width();
  ui.flow(head, reading, fits ? TextStyle::large : TextStyle::title, card.colour);
  head.cut_top(ui.px(12));
  if (ui.text_width(card.unit, TextStyle::small) <= head.width())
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
           palette::main, 1, &Sample::main_fps, "mean", true, &Sample::slowest_fps, 0, "slowest"},
      Card{"Simulator FPS", "steps/s", "Physics steps taken each second.", palette::simulator, 1,
           &Sample::sim_fps, "mean", true, nullptr, view.settings.hz, "target"},
      Card{"Real-time factor", "× real time",
           "Simulated time over wall time; under 1, the world is in slow motion.", palette::accent,
           2, &Sample::realtime_factor, "mean", false, nullptr, 1, "real time"},
      Card{"Escapes", "bodies", "Bodies that have tunnelled through a wall since the last reset.",
           palette::escape, 0, &Sample::escaped, "total", false},
  };
  const History& history = view.history;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Card& card = cards[i];
    const Text reading = card.value == &Sample::escaped
                             ? Text("{}", with_thousands(view.picture.snapshot->census.escaped))
                         : history.size() == 0
                             ? Text("–")
                             : Text("{:.{}f}", reading_of(history, card), card.decimals);
    show_card(ui, rect.column(i, cards.size(), ui.gap()), card, reading, history,
              spans_s.at(span_));
  }
}

}  // namespace looplab
