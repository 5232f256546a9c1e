#include "app/ui/graph/graph_plot.hpp"

#include <limits>
#include <numeric>
#include <ranges>

namespace looplab {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

bool holds(Range range, double value) { return value >= range.low && value <= range.high; }

/// Of a curve, in the window. More would slow the frames that are being measured.
constexpr std::size_t most_segments = 2000;

/// The shares of the way between two points that lie within the view. None if an end is NaN.
std::optional<Range> part_within(Point from, Point to, Range x, Range y) {
  Range shares{0, 1};
  const auto clip = [&](double start, double end, Range range) {
    if (holds(range, start) && holds(range, end)) return true;
    if (std::isnan(start + end) || start == end) return false;
    const double a = (range.low - start) / (end - start);
    const double b = (range.high - start) / (end - start);
    shares = {std::max(shares.low, std::min(a, b)), std::min(shares.high, std::max(a, b))};
    return shares.low <= shares.high;
  };
  return clip(from.x, to.x, x) && clip(from.y, to.y, y) ? std::optional(shares) : std::nullopt;
}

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

// A lone quantity gets a colour for each trace. Several keep theirs, and the stroke tells the
// trace.
Pen GraphPlot::pen_of(const GraphData& data, std::size_t trace, std::size_t column) const {
  constexpr std::array<Stroke, 1 + GraphData::most_kept> strokes{Stroke::solid, Stroke::wide,
                                                                 Stroke::thin, Stroke::dashed};
  const bool lone = data.quantities().size() == (against_time() ? 1 : 2);
  const Colour colour = palette::series.at((column - Trace::first_quantity + (lone ? trace : 0)) %
                                           palette::series.size());
  const Stroke stroke = lone && trace > 0 ? Stroke::wide : strokes.at(trace);
  return {{}, stroke == Stroke::wide ? faded(colour, 0.5F) : colour, stroke};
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
  each_curve(data, [&](std::size_t trace, std::size_t column) {
    const auto& rows = data.traces()[trace].rows;
    auto first = rows.begin();
    auto last = rows.end();
    if (x_ && against_time()) {  // with the step on each side, as the curve runs on towards it
      const auto x_of = [this](const Trace::Values& row) { return row[x_column_]; };
      first = std::ranges::lower_bound(rows, x_->low, {}, x_of);
      last = std::ranges::upper_bound(rows, x_->high, {}, x_of);
      if (first != rows.begin()) --first;
      if (last != rows.end()) ++last;
    }
    for (const Trace::Values& row : std::ranges::subrange(first, last)) {
      const double x = row[x_column_];
      const double y = row[column];
      if (std::isnan(x + y)) continue;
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
  if (Figure* figure = plot.figure()) {
    figure->table = data.csv();
    if (const Trace& running = data.traces()[0]; !running.rows.empty())
      figure->title = Text("{}: {}", TextView("Graph"), running.loop());
  }
  show_values(ui, plot, data, view);
  zoom_and_pan(ui, plot, view);
  ui.landmarks.state("graph x", Text("{:.3f} {:.3f}", x.low, x.high).english());
}

void GraphPlot::draw_curves(Plot& plot, const GraphData& data, const Extents& view) {
  each_curve(data, [&](std::size_t index, std::size_t column) {
    const Trace& trace = data.traces()[index];
    // In a saved figure's legend, each quantity stands once, and so does each kept trace.
    Text name;
    if (index == 0) name = column_title(data, column);
    if (index > 0 && plot.figure() != nullptr)
      name = Text("Kept {}: {}", trace.number, trace.loop());
    Pen pen = pen_of(data, index, column);
    pen.name = name;
    std::size_t room = most_segments;
    const auto end_run = [&] {
      std::ranges::reverse(run_);
      if (!run_.empty()) plot.path(run_, pen, room);
      run_.clear();
    };
    // From the newest step back, so that it is the oldest part that goes if there is too much.
    std::optional<Point> later;
    for (const Trace::Values& row : std::views::reverse(trace.rows)) {
      const Point point{row[x_column_], row[column]};
      const auto shares = later ? part_within(*later, point, view.x, view.y) : std::nullopt;
      if (shares) {
        const auto at = [&](double share) {
          return Point{std::lerp(later->x, point.x, share), std::lerp(later->y, point.y, share)};
        };
        if (run_.empty()) run_.push_back(at(shares->low));
        run_.push_back(at(shares->high));
      }
      if (!shares || shares->high < 1) end_run();
      later = point;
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
      plot.dot(point, faded(pen_of(data, index, column).colour, 1));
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
  Vec2 dragged =
      hit.held && !ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? Vec2(io.MouseDelta) : Vec2{};
  double factor = hit.hovered ? std::pow(0.8, std::clamp(io.MouseWheel, -20.0F, 20.0F)) : 1;
  Vec2 pointer = ui.pointer();
  if (hit.pinch) {
    dragged = hit.pinch->shift;
    factor = 1 / hit.pinch->spread;
    pointer = hit.pinch->centre;
  }
  if ((dragged == Vec2{} && factor == 1) || !ImGui::IsMousePosValid()) return;

  // What was under the pointer stays under it.
  const Point was = plot.point_at(pointer - dragged);
  const Point now = plot.point_at(pointer);
  const auto moved = [factor](Range range, double from, double to) {
    constexpr double widest = 1e15;
    return readable({std::clamp(from + (range.low - to) * factor, -widest, widest),
                     std::clamp(from + (range.high - to) * factor, -widest, widest)});
  };
  x_ = moved(view.x, was.x, now.x);
  if (!against_time()) y_ = moved(view.y, was.y, now.y);
}

}  // namespace looplab
