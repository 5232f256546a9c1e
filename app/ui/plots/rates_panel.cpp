#include "app/ui/plots/rates_panel.hpp"

#include <ranges>

#include "app/ui/kit/plot.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

using Sample = History::Sample;
using SampleValue = double Sample::*;

constexpr std::array<TextView, 3> span_names{"30 s", "5 min", "1 h"};
constexpr std::array spans_s{30.0, 300.0, 3600.0};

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

/// The part of the history that the plots show.
class Recent {
 public:
  Recent(const History& history, double length_s)
      : history_(history),
        end_s_(std::max(history.now_s(), length_s)),
        start_s_(end_s_ - length_s),
        first_(std::max<std::size_t>(history.first_at(start_s_), 1) - 1) {}

  Plot::Scale time(int intervals) const {
    return Plot::seconds(Axis::spanning(start_s_, end_s_, intervals));
  }

  double highest(SampleValue value, double least) const {
    for (std::size_t i = first_; i < history_.size(); ++i)
      least = std::max(least, history_[i].*value);
    return least;
  }

  void curve(Plot& plot, SampleValue value, const Pen& pen) const {
    plot.curve(
        history_.size() - first_,
        [&](std::size_t i) {
          return Point{history_[first_ + i].time_s, history_[first_ + i].*value};
        },
        pen);
  }

  void markers(Plot& plot, bool labelled) const {
    for (const History::Marker& marker : history_.markers() | std::views::reverse)
      plot.marker(marker.time_s, marker.text, labelled);
  }

  /// Null unless the pointer is over the plot.
  const Sample* hovered(const Plot& plot) const {
    const std::optional<double> time_s = plot.hovered_x();
    if (!time_s || history_.size() == 0) return nullptr;
    return &history_[std::min(history_.first_at(*time_s - to_seconds(row_period) / 2),
                              history_.size() - 1)];
  }

 private:
  const History& history_;
  double end_s_;
  double start_s_;
  std::size_t first_;
};

/// From 0 to `top`, with `headroom` times as much room. A rate that jitters just over a round cap
/// stays within that cap's scale, so that the scale stays put.
Axis value_axis(double top, int intervals, double headroom) {
  Axis axis = Axis::up_to(top / 1.12, 0, intervals);
  axis.high *= headroom;
  return axis;
}

/// Up to a second's rows since the last change. One row alone reads 48 or 52 for a steady 50 steps
/// a second that are taken within 60 frames.
Text reading_of(const History& history, SampleValue value, int decimals) {
  if (history.size() == 0) return Text("–");
  const double changed_s = history.markers().empty() ? 0 : history.markers().back().time_s;
  const std::size_t newest = history.size() - 1;
  const std::size_t first = std::clamp(history.first_at(changed_s + 0.5),
                                       newest - std::min<std::size_t>(newest, 3), newest);
  double sum = 0;
  for (std::size_t i = first; i <= newest; ++i) sum += history[i].*value;
  return Text("{:.{}f}", sum / static_cast<double>(newest - first + 1), decimals);
}

/// A large number with its name, cut off the left of `head`. Under the name is the unit, or the
/// published figure.
void rate_reading(Ui& ui, Rect& head, const Pen& pen, TextView reading, TextView unit,
                  std::optional<double> published, TextView help) {
  const Text below = published ? Text("published: {:.1f}", *published) : Text(unit);
  const TextStyle below_style = published ? TextStyle::strong : TextStyle::small;
  const float number_width = std::max(ui.text_width(reading, TextStyle::large),
                                      ui.text_width(verbatim("00.0"), TextStyle::large));
  const float words_width =
      std::max(ui.text_width(pen.name, TextStyle::strong), ui.text_width(below, below_style));
  Rect rect = head.cut_left(number_width + ui.gap() + words_width, ui.px(22));
  ui.tooltip(rect, help);
  ui.text(rect.cut_left(number_width, ui.gap()), reading, TextStyle::large, pen.colour,
          Align::right);
  ui.text(rect.cut_top(std::round(rect.height() / 2)), pen.name, TextStyle::strong, pen.colour);
  ui.text(rect, below, below_style, published ? palette::text : palette::muted);
}

void rates_card(Ui& ui, Rect rect, const View& view, const Recent& recent, bool with_readings) {
  const Pen main{"Main FPS", palette::main};
  const Pen simulator{"Simulator FPS", palette::simulator};
  const Pen slowest{"slowest frame", faded(palette::main, 0.55F), Stroke::thin};
  const Pen target{"step target", palette::muted, Stroke::dashed};
  const History& history = view.history;

  ui.card(rect);
  rect = rect.inset(ui.px(10), ui.px(6));
  if (with_readings) {
    Rect head = rect.cut_top(ui.px(38), ui.tight());
    rate_reading(ui, head, main, reading_of(history, &Sample::main_fps, 1), "frames/s",
                 view.published.main_fps, "Frames that the main thread presents each second.");
    rate_reading(ui, head, simulator, reading_of(history, &Sample::sim_fps, 1), "steps/s",
                 view.published.sim_fps, "Physics steps taken each second.");
    Rect upper = head.cut_top(std::round(head.height() / 2));
    legend_entry(ui, upper, target);
    if (!ui.presenting) legend_entry(ui, head, slowest);
  }

  const double top =
      recent.highest(&Sample::main_fps, recent.highest(&Sample::sim_fps, view.settings.hz));
  // The markers' labels go in the headroom.
  Plot plot(ui, rect, "Main and simulator FPS", recent.time(rect.width() > ui.px(400) ? 6 : 3),
            {value_axis(top, 4, 1.3), "Frames or steps a second (FPS)"});
  plot.level(view.settings.hz, target);
  if (!ui.presenting) recent.curve(plot, &Sample::slowest_fps, slowest);
  recent.curve(plot, &Sample::sim_fps, {simulator.name, palette::simulator_band, Stroke::wide});
  recent.curve(plot, &Sample::main_fps, main);
  recent.markers(plot, true);
  if (const Sample* sample = recent.hovered(plot)) {
    plot.dot({sample->time_s, sample->sim_fps}, palette::text);
    plot.dot({sample->time_s, sample->main_fps}, palette::text);
    ui.callout({Text("At {:.2f} s: {:.1f} frames/s, {:.1f} steps/s", sample->time_s,
                     sample->main_fps, sample->sim_fps),
                Text("Slowest frame: {:.1f} frames/s", sample->slowest_fps),
                markers_at_pointer(ui, plot, history)});
  }
}

struct SideCard {
  Pen pen;
  TextView unit;
  TextView help;
  Text reading;
  SampleValue value;
  int decimals;
  double least_top;
  std::optional<double> target;
};

/// A narrow one has only its number.
void side_card(Ui& ui, Rect rect, const SideCard& card, const History& history,
               const Recent& recent) {
  ui.card(rect);
  rect = rect.inset(ui.px(10), ui.px(6));
  const bool has_plot = rect.width() > ui.px(220);
  Rect words = has_plot ? rect.cut_left(ui.px(116), ui.tight()) : rect;
  ui.tooltip(words, card.help);
  words = words.inset(0, std::max(std::floor((words.height() - ui.px(72)) / 2), 0.0F));
  ui.text(words.cut_top(ui.px(18)), card.pen.name, TextStyle::strong);
  if (words.height() >= ui.px(50))
    ui.text(words.cut_bottom(ui.px(16)), card.unit, TextStyle::small, palette::muted);
  const bool fits = ui.text_width(card.reading, TextStyle::large) <= words.width();
  ui.text(words, card.reading, fits ? TextStyle::large : TextStyle::title, card.pen.colour);
  if (!has_plot) return;

  Plot plot(ui, rect, card.pen.name, recent.time(rect.width() > ui.px(200) ? 3 : 2),
            {value_axis(recent.highest(card.value, card.least_top), 2, 1.15),
             Text("{} ({})", card.pen.name, card.unit)});
  recent.markers(plot, false);
  if (card.target) plot.level(*card.target, {"real time", palette::muted, Stroke::dashed});
  recent.curve(plot, card.value, card.pen);
  if (const Sample* sample = recent.hovered(plot)) {
    plot.dot({sample->time_s, sample->*card.value}, palette::text);
    ui.callout({Text("{:.{}f} {} at {:.2f} s", sample->*card.value, card.decimals, card.unit,
                     sample->time_s),
                markers_at_pointer(ui, plot, history)});
  }
}

struct RateNumber {
  Pen pen;
  Text reading;
  std::optional<double> published;
};

std::array<RateNumber, 4> numbers_of(const View& view) {
  const History& history = view.history;
  return {{
      {{"Main FPS", palette::main},
       reading_of(history, &Sample::main_fps, 1),
       view.published.main_fps},
      {{"Simulator FPS", palette::simulator},
       reading_of(history, &Sample::sim_fps, 1),
       view.published.sim_fps},
      {{"× real time", palette::accent}, reading_of(history, &Sample::realtime_factor, 2)},
      {{"Escapes", palette::escape},
       Text("{}", with_thousands(view.picture.snapshot->census.escaped))},
  }};
}

}  // namespace

void rates_in_a_line(const Ui& ui, Rect rect, const View& view) {
  const std::array<RateNumber, 4> numbers = numbers_of(view);
  for (const RateNumber& number : {numbers[1], numbers[0]}) {
    const float name_width = ui.text_width(number.pen.name, TextStyle::small) + ui.gap();
    if (rect.width() < name_width + ui.px(56)) return;
    ui.text(rect.cut_right(ui.px(56)), number.reading, TextStyle::strong, number.pen.colour);
    ui.text(rect.cut_right(name_width), number.pen.name, TextStyle::small, palette::muted);
  }
}

void rate_numbers(Ui& ui, Rect rect, const View& view) {
  const std::array<RateNumber, 4> numbers = numbers_of(view);
  ui.card(rect);
  rect = rect.inset(ui.tight());
  float spare = rect.width();
  for (const RateNumber& number : numbers)
    spare -= ui.text_width(number.pen.name, TextStyle::small);
  for (const auto& [pen, reading, published] : numbers) {
    Rect cell = rect.cut_left(ui.text_width(pen.name, TextStyle::small) + std::floor(spare / 4));
    ui.text(cell.cut_bottom(ui.px(18)), pen.name, TextStyle::small, palette::muted, Align::centre);
    if (published) {
      ui.text(cell.cut_right(ui.px(36)), Text("({:.1f})", *published), TextStyle::small,
              palette::text);
    }
    ui.text(cell, reading, published ? TextStyle::strong : TextStyle::title, pen.colour,
            Align::centre);
  }
}

void RatesPanel::show(Ui& ui, Rect strip, Rect rect, const View& view) {
  if (strip.height() > 0) {
    const Rect chooser = strip.cut_right(ui.px(150), ui.pad()).inset(0, ui.tight());
    span_ = segments(ui, chooser, "span", span_names, span_, TextStyle::small).value_or(span_);
    ui.tooltip(chooser, "How much time the plots show.");
  }
  const History& history = view.history;
  const Recent recent(history, spans_s.at(span_));
  if (rect.width() < ui.px(600)) {
    rate_numbers(ui, rect.cut_bottom(ui.px(52), ui.px(6)), view);
    rates_card(ui, rect, view, recent, false);
    return;
  }

  Rect side = rect.cut_right(
      rect.width() > ui.px(900) ? std::round(rect.width() * 0.29F) : ui.px(140), ui.gap());
  rates_card(ui, rect, view, recent, true);
  side_card(ui, side.cut_top(std::floor((side.height() - ui.gap()) / 2), ui.gap()),
            {{"Real-time factor", palette::accent},
             "× real time",
             "Simulated time over wall time; under 1, the world is in slow motion.",
             reading_of(history, &Sample::realtime_factor, 2),
             &Sample::realtime_factor,
             2,
             1,
             1},
            history, recent);
  side_card(ui, side,
            {{"Escapes", palette::escape},
             "bodies",
             "Bodies that have tunnelled through a wall since the last reset.",
             Text("{}", with_thousands(view.picture.snapshot->census.escaped)),
             &Sample::escaped,
             0,
             4,
             {}},
            history, recent);
}

}  // namespace looplab
