#include "app/ui/experiments/chart_panel.hpp"

#include "app/ui/kit/engine_labels.hpp"
#include "app/ui/kit/plot.hpp"

namespace looplab {
namespace {

Colour colour_of(std::size_t series) { return palette::series.at(series % palette::series.size()); }

TextView series_name(const Chart& chart, std::size_t series) {
  const std::string& name = chart.series[series].name;
  return name.empty() ? TextView("median") : translated(name);
}

/// A circle, a square, a triangle and so on, so that colour is not the only signal.
void marker(const Ui& ui, Vec2 at, std::size_t series, Colour colour, bool hollow) {
  constexpr std::array sides{20, 4, 3, 5};
  const int count = sides.at(series % sides.size());
  const float radius = (count < 5 ? 1.25F : 1) * ui.scale();
  if (hollow) {
    ui.canvas().AddNgon(at, 8 * radius, colour, count, 1.5F * ui.scale());
  } else {
    ui.canvas().AddNgonFilled(at, 4 * radius, colour, count);
  }
}

/// Cuts as many lines as it needs off the top of `room`.
void legend(Ui& ui, Rect& room, const Chart& chart) {
  Rect rect = room.cut_top(ui.px(24));
  bool published = false;
  const auto entry = [&](TextView name, std::size_t series, Colour colour, bool hollow) {
    if (ui.text_width(name) + ui.px(24) > rect.width()) rect = room.cut_top(ui.px(24));
    marker(ui, rect.cut_left(ui.px(16), ui.px(6)).centre(), series, colour, hollow);
    ui.flow(rect, name, TextStyle::body, palette::text);
    rect.cut_left(ui.pad());
  };
  constexpr std::size_t most_named = 18;  // more would leave no room for the chart
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    if (!chart.series[i].name.empty() && i < most_named)
      entry(translated(chart.series[i].name), i, colour_of(i), false);
    for (const ChartPoint& point : chart.series[i].points)
      published = published || point.estimate.published;
  }
  if (chart.series.size() > most_named)
    entry(Text("{} more", chart.series.size() - most_named), 0, palette::disabled, false);
  if (published) entry("published (hollow)", 0, palette::muted, true);
  const Text note = chart.labelled.empty()
                        ? Text("Medians; whiskers span all runs")
                        : Text("Beside each point: {}", translated(chart.labelled));
  if (ui.text_width(note, TextStyle::small) > rect.width()) rect = room.cut_top(ui.px(24));
  ui.text(rect, note, TextStyle::small, palette::muted, Align::right);
  room.cut_top(ui.pad());
}

void explain_point(Ui& ui, Vec2 at, const Chart& chart, TextView where, const Estimate& estimate) {
  if (!ui.hovering(Rect::around(at, {ui.px(18), ui.px(14)}))) return;
  const Metric& metric = *chart.metric;
  const std::string low = value_text(estimate.low, metric);
  const std::string high = value_text(estimate.high, metric);
  ui.callout({Text("{} at {}", value_text(estimate.median, metric), where),
              estimate.runs == 1 ? Text("{} to {} in 1 run", low, high)
                                 : Text("{} to {} in {} runs", low, high, estimate.runs),
              estimate.published ? Text("Published: {:g}", *estimate.published) : Text("")});
}

void curves(Ui& ui, Rect rect, const Chart& chart) {
  ui.text(rect.cut_bottom(ui.px(18), ui.tight()), chart_x_label(chart), TextStyle::small,
          palette::muted, Align::centre);
  Plot plot(ui, rect, chart_title(chart), {chart.x, chart_x_label(chart)},
            {chart.value_axis(6), metric_label(*chart.metric), labeller_for(*chart.metric)});
  if (chart.has_crossings()) plot.level(playable_fps, {{}, palette::accent, Stroke::dashed});
  for (std::size_t s = 0; s < chart.series.size(); ++s) {
    const Series& series = chart.series[s];
    const auto path = series.path();
    plot.curve(path.size(), [&](std::size_t i) { return Point{path[i].first, path[i].second}; },
               {series_name(chart, s), colour_of(s)});
    for (const auto& [x, estimate] : series.points) {
      plot.record(Figure::Form::segments, {{}, colour_of(s)},
                  {{x, estimate.low}, {x, estimate.high}});
      plot.record(Figure::Form::dots, {{}, colour_of(s)}, {{x, estimate.median}});
      if (estimate.published)
        plot.record(Figure::Form::rings, {"published (hollow)", colour_of(s)},
                    {{x, *estimate.published}});
      ui.canvas().AddLine(plot.place({x, estimate.low}), plot.place({x, estimate.high}),
                          colour_of(s), ui.px(2));
      marker(ui, plot.place({x, estimate.median}), s, colour_of(s), false);
      if (estimate.published)
        marker(ui, plot.place({x, *estimate.published}), s, colour_of(s), true);
      explain_point(ui, plot.place({x, estimate.median}), chart,
                    chart.against != nullptr ? Text(verbatim(value_text(x, *chart.against)))
                                             : number_label(x),
                    estimate);
    }
    for (const PointLabel& label : series.labels) {
      const Vec2 end = plot.place({label.x, label.y}) + Vec2{-ui.px(8), ui.px(10)};
      ui.text({{plot.area().min.x, end.y}, end}, verbatim(label.text), TextStyle::small,
              colour_of(s), Align::right);
    }
    for (const double x : series.crossings) {
      const Vec2 foot = plot.place({x, 0});
      ui.canvas().AddLine(plot.place({x, playable_fps}), foot, faded(colour_of(s), 0.5F));
      const Vec2 at = foot + Vec2{ui.px(6), -ui.px(12) - ui.px(16) * static_cast<float>(s)};
      ui.text({at, {plot.area().max.x, at.y}}, verbatim(rounded_label(x)), TextStyle::small,
              colour_of(s));
    }
  }
}

void record_bars(const Ui& ui, Plot& plot, const Chart& chart) {
  const auto top = static_cast<double>(chart.categories.size());
  std::vector<Figure::Label>& names = plot.figure()->y.ticks;
  names.clear();
  for (const std::string& name : chart.categories)
    names.push_back(
        {top - 0.5 - static_cast<double>(names.size()), ui.catalogue.translate(translated(name))});
  const double height = 0.7 / static_cast<double>(chart.series.size());
  for (std::size_t s = 0; s < chart.series.size(); ++s) {
    for (const auto& [category, estimate] : chart.series[s].points) {
      const double y = top - category - 0.15 - height * (static_cast<double>(s) + 0.5);
      plot.record(Figure::Form::boxes, {series_name(chart, s), colour_of(s)},
                  {{0, y - 0.4 * height}, {estimate.median, y + 0.4 * height}});
      plot.record(Figure::Form::segments, {{}, palette::text, Stroke::thin},
                  {{estimate.low, y}, {estimate.high, y}});
    }
  }
}

void bars(Ui& ui, Rect rect, const Chart& chart) {
  float names_width = 0;
  for (const std::string& name : chart.categories)
    names_width = std::max(names_width, ui.text_width(translated(name)));
  const Rect names = rect.cut_left(std::min(names_width, rect.width() / 3), ui.gap());
  rect.cut_right(ui.px(44));  // for the longest bar's value
  const auto count = static_cast<double>(chart.categories.size());
  const auto series_count = static_cast<double>(chart.series.size());

  const Axis values = chart.value_axis(6);
  Rect area;
  {
    Plot plot(ui, rect, chart_title(chart),
              {values, metric_label(*chart.metric), labeller_for(*chart.metric)},
              {{0, count, 1}, {}, [](double) { return Text(); }});
    area = plot.area();
    if (plot.figure() != nullptr) record_bars(ui, plot, chart);
  }
  const auto place = [&](double value, double row) {
    return area.min + Vec2{area.width() * static_cast<float>(values.share(value)),
                           area.height() * static_cast<float>(row / count)};
  };
  for (std::size_t i = 0; i < chart.categories.size(); ++i) {
    const float y = place(0, static_cast<double>(i) + 0.5).y;
    ui.text({{names.min.x, y}, {names.max.x, y}}, translated(chart.categories[i]), TextStyle::body,
            palette::text, Align::right);
  }
  for (std::size_t s = 0; s < chart.series.size(); ++s) {
    for (const auto& [category, estimate] : chart.series[s].points) {
      const double row = category + 0.15 + 0.7 * (static_cast<double>(s) + 0.5) / series_count;
      const Vec2 end = place(estimate.median, row);
      ui.canvas().AddLine(place(0, row), end, colour_of(s), ui.px(4));
      ui.canvas().AddLine(place(estimate.low, row), place(estimate.high, row), palette::text);
      marker(ui, end, s, colour_of(s), false);
      const Vec2 label = place(estimate.high, row) + Vec2{ui.px(10), 0};
      ui.text({label, label + Vec2{ui.px(60), 0}},
              verbatim(value_text(estimate.median, *chart.metric)), TextStyle::small);
      explain_point(ui, end, chart,
                    translated(chart.categories.at(static_cast<std::size_t>(category))), estimate);
    }
  }
}

}  // namespace

void chart_panel(Ui& ui, Rect rect, const Chart& chart) {
  ui.card(rect);
  rect = rect.inset(ui.px(20), ui.pad());
  legend(ui, rect, chart);
  if (chart.bars()) {
    bars(ui, rect, chart);
  } else {
    curves(ui, rect, chart);
  }
}

}  // namespace looplab
