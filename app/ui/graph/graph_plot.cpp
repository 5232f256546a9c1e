#include "app/ui/graph/graph_plot.hpp"

#include <limits>
#include <numeric>

namespace looplab {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

bool holds(Range range, double value) { return value >= range.low && value <= range.high; }

/// Wide enough for ticks whose labels differ.
Range readable(Range range) {
  if (range.low > range.high) return {0, 1};
  const double middle = std::midpoint(range.low, range.high);
  const double least = std::max(std::abs(middle) * 1e-4, 1e-3);
  return range.high - range.low >= least ? range : Range{middle - least / 2, middle + least / 2};
}

const Quantity& quantity_in(const GraphData& data, std::size_t column) {
  return data.quantities().at(column - Trace::first_quantity);
}

std::string_view unit_of(const GraphData& data, std::size_t column) {
  return column < Trace::first_quantity ? "s" : quantity_in(data, column).about().unit;
}

Text column_name(const GraphData& data, std::size_t column) {
  if (column < Trace::first_quantity)
    return Text(translated(column == Trace::time ? "Time" : "Real time"));
  const Quantity& quantity = quantity_in(data, column);
  return Text("{}: {}", subject_name(quantity.subject), translated(quantity.about().label));
}

Text value_line(const GraphData& data, const Trace& trace, const Trace::Values& row,
                std::size_t column) {
  const Text line("{} = {:.5g} {}", column_name(data, column), row.at(column),
                  unit_of(data, column));
  return trace.number == 0 ? line : Text("{} (kept {})", line, trace.number);
}

}  // namespace

Text column_title(const GraphData& data, std::size_t column) {
  const std::string_view unit = unit_of(data, column);
  return unit.empty() ? column_name(data, column)
                      : Text("{} ({})", column_name(data, column), unit);
}

Colour GraphPlot::colour_of(const GraphData& data, std::size_t trace, std::size_t column) const {
  const std::size_t curves = data.quantities().size() - (against_time() ? 0 : 1);
  const std::size_t place =
      column - Trace::first_quantity - (!against_time() && column > x_column_ ? 1 : 0);
  return palette::series.at((trace * curves + place) % palette::series.size());
}

/// Calls `visit(trace, column)`, for the running trace last, so that it is drawn on top.
template <class Visit>
void GraphPlot::each_curve(const GraphData& data, Visit visit) const {
  for (std::size_t trace = data.traces().size(); trace-- > 0;) {
    for (std::size_t i = 0; i < data.quantities().size(); ++i) {
      if (Trace::first_quantity + i != x_column_) visit(trace, Trace::first_quantity + i);
    }
  }
}

GraphPlot::Extents GraphPlot::extents_of(const GraphData& data) const {
  Extents all{{endless, -endless}, {endless, -endless}};
  const Range in_view = x_.value_or(Range{-endless, endless});
  each_curve(data, [&](std::size_t trace, std::size_t column) {
    for (const Trace::Values& row : data.traces()[trace].rows) {
      const double x = row[x_column_];
      const double y = row[column];
      if (!holds(in_view, x) || std::isnan(y)) continue;
      all = {{std::min(all.x.low, x), std::max(all.x.high, x)},
             {std::min(all.y.low, y), std::max(all.y.high, y)}};
    }
  });
  return {readable(all.x), readable(all.y)};
}

void GraphPlot::show(Ui& ui, Rect rect, const GraphData& data, bool save) {
  const Extents all = extents_of(data);
  const Axis x = x_ ? Axis::spanning(x_->low, x_->high, 6) : Axis::around(all.x.low, all.x.high, 8);
  const Axis y = y_ ? Axis::spanning(y_->low, y_->high, 4) : Axis::around(all.y.low, all.y.high, 5);
  const Extents view{{x.low, x.high}, {y.low, y.high}};

  std::vector<std::string_view> units;
  Text y_name;
  std::size_t columns = 0;
  each_curve(data, [&](std::size_t trace, std::size_t column) {
    if (trace > 0) return;
    if (++columns == 1) y_name = column_title(data, column);
    if (std::ranges::count(units, unit_of(data, column)) == 0)
      units.push_back(unit_of(data, column));
  });
  std::string all_units;
  for (const std::string_view unit : units)
    all_units.append(all_units.empty() || unit.empty() ? "" : ", ").append(unit);
  const Text x_name = column_title(data, x_column_);
  ui.text(rect.cut_top(ui.px(14), ui.px(2)), verbatim(all_units), TextStyle::small, palette::muted);
  ui.text(rect.cut_bottom(ui.px(14), ui.px(2)), x_name, TextStyle::small, palette::muted,
          Align::centre);

  Plot plot(ui, rect, "Graph", {x, x_name},
            {y, columns == 1 ? TextView(y_name) : verbatim(all_units)}, save);
  draw_curves(plot, data, view);
  if (plot.figure() != nullptr) plot.figure()->table = data.csv();
  show_values(ui, plot, data, view);
  zoom_and_pan(ui, plot, view);
  ui.landmarks.state("graph x", Text("{:.3f} {:.3f}", x.low, x.high).english());
}

void GraphPlot::draw_curves(Plot& plot, const GraphData& data, const Extents& view) {
  // An axis ends at a round number, which may be a rounding error short of the last value.
  const auto padded = [](Range range) {
    const double margin = (range.high - range.low) * 1e-3;
    return Range{range.low - margin, range.high + margin};
  };
  const Extents shown{padded(view.x), padded(view.y)};
  each_curve(data, [&](std::size_t index, std::size_t column) {
    const Trace& trace = data.traces()[index];
    Text name = column_title(data, column);
    if (data.traces().size() > 1 && plot.figure() != nullptr)
      name = trace.number == 0 ? Text("{}; {}", name, trace.loop())
                               : Text("{}; kept {}: {}", name, trace.number, trace.loop());
    const Colour colour = colour_of(data, index, column);
    const Pen pen = index == 0 ? Pen{name, colour} : Pen{name, faded(colour, 0.55F), Stroke::wide};
    const auto end_run = [&] {
      if (!run_.empty()) plot.path(run_, pen);
      run_.clear();
    };
    for (const Trace::Values& row : trace.rows) {
      if (holds(shown.x, row[x_column_]) && holds(shown.y, row[column])) {
        run_.push_back({row[x_column_], row[column]});
      } else {
        end_run();
      }
    }
    end_run();
  });
}

// Against time, each curve's step nearest to the pointer's time; otherwise the nearest step of all.
void GraphPlot::show_values(Ui& ui, Plot& plot, const GraphData& data, const Extents& view) const {
  if (!plot.hovered_x() || ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  std::vector<Text> lines;
  float nearest_of_all = ui.px(40);
  std::optional<Point> nearest_point;
  each_curve(data, [&](std::size_t index, std::size_t column) {
    const Trace& trace = data.traces()[index];
    const Trace::Values* nearest = nullptr;
    float least = nearest_of_all;
    for (const Trace::Values& row : trace.rows) {
      if (!holds(view.x, row[x_column_]) || std::isnan(row[column])) continue;
      const Vec2 apart = plot.place({row[x_column_], row[column]}) - ui.pointer();
      const float distance = against_time() ? std::abs(apart.x) : length(apart);
      if (distance > least) continue;
      least = distance;
      nearest = &row;
    }
    if (nearest == nullptr) return;
    const Point point{(*nearest)[x_column_], (*nearest)[column]};
    if (against_time()) {
      plot.dot(point, colour_of(data, index, column));
    } else {
      nearest_of_all = least;
      nearest_point = point;
      lines.clear();
    }
    if (lines.empty()) lines.emplace_back();
    lines[0] = value_line(data, against_time() ? Trace() : trace, *nearest, x_column_);
    lines.push_back(value_line(data, trace, *nearest, column));
  });
  if (lines.empty()) return;
  if (nearest_point) plot.dot(*nearest_point, palette::text);
  ui.callout(std::vector<TextView>(lines.begin(), lines.end()));
  ui.landmarks.state("graph value", lines.back().english());
}

void GraphPlot::zoom_and_pan(Ui& ui, const Plot& plot, const Extents& view) {
  const Hit hit = ui.hit("graph", {}, plot.area());
  const ImGuiIO& io = ImGui::GetIO();
  if (hit.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    fit();
    return;
  }
  const Vec2 dragged =
      hit.held && !ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? Vec2(io.MouseDelta) : Vec2{};
  const double factor = hit.hovered ? std::pow(0.8, std::clamp(io.MouseWheel, -20.0F, 20.0F)) : 1;
  if ((dragged == Vec2{} && factor == 1) || !ImGui::IsMousePosValid()) return;

  // What was under the pointer stays under it.
  const Point was = plot.point_at(ui.pointer() - dragged);
  const Point now = plot.point_at(ui.pointer());
  const auto moved = [factor](Range range, double from, double to) {
    constexpr double widest = 1e15;
    return readable({std::clamp(from + (range.low - to) * factor, -widest, widest),
                     std::clamp(from + (range.high - to) * factor, -widest, widest)});
  };
  x_ = moved(view.x, was.x, now.x);
  if (!against_time()) y_ = moved(view.y, was.y, now.y);
}

}  // namespace looplab
