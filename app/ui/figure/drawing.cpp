#include "app/ui/figure/drawing.hpp"

#include <algorithm>
#include <set>

#include "app/ui/kit/decimate.hpp"
#include "app/ui/kit/label_rows.hpp"

namespace looplab {
namespace {

constexpr Colour axis_colour = rgb(palette::muted.on_light);
constexpr Colour grid_colour = rgb(palette::control.on_light);
constexpr Colour marker_colour = rgb(palette::disabled.on_light);

class FigureLayout {
 public:
  FigureLayout(const Figure& figure, const TextWidth& width_of)
      : figure_(figure), width_of_(width_of) {
    const Vec2 title = left_of(area_.cut_top(26, 4));
    add(Drawing::Words{title, figure.title, TextStyle::title});
    add(Drawing::Words{left_of(area_.cut_bottom(16, 6)), figure.note});
    add_legend();
    add_axes();
    add_markers();
    for (const Figure::Series& series : figure.series) add_series(series);
  }

  Drawing drawing;

 private:
  static Vec2 left_of(Rect rect) { return {rect.min.x, rect.centre().y}; }

  template <class Part>
  void add(Part part) {
    drawing.parts.emplace_back(std::move(part));
  }

  /// With some to spare, as whatever opens an SVG file chooses its own font.
  float room_for(const std::string& text) const {
    return 1.15F * width_of_(text, TextStyle::small);
  }

  Vec2 place(Point point) const {
    const auto share = [](const Axis& axis, double value) {
      return static_cast<float>(std::clamp(axis.share(value), 0.0, 1.0));
    };
    return {area_.min.x + share(figure_.x.axis, point.x) * area_.width(),
            area_.max.y - share(figure_.y.axis, point.y) * area_.height()};
  }

  /// A line or a box from one place to the other, or a dot between them.
  void add_mark(const Figure::Series& series, Vec2 from, Vec2 to) {
    using enum Figure::Form;
    if (series.form == boxes) {
      const Vec2 corner{std::min(from.x, to.x), std::min(from.y, to.y)};
      const Vec2 size{std::max(std::abs(to.x - from.x), 0.5F),
                      std::max(std::abs(to.y - from.y), 1.0F)};
      add(Drawing::Box{{corner, corner + size}, series.colour});
    } else if (series.form == dots || series.form == rings) {
      add(Drawing::Disc{(from + to) * 0.5F, series.form == dots ? 3.5F : 7, series.colour,
                        series.form == rings});
    } else {
      add_line(series, {from, to});
    }
  }

  void add_line(const Figure::Series& series, std::vector<Vec2> points) {
    const float thickness = series.stroke == Stroke::wide    ? 5
                            : series.stroke == Stroke::solid ? 2
                                                             : 1;
    add(Drawing::Line{std::move(points), series.colour, thickness,
                      series.stroke == Stroke::dashed});
  }

  void add_legend() {
    Rect row = area_.cut_top(20);
    std::set<std::string> listed{""};
    for (const Figure::Series& series : figure_.series) {
      if (!listed.insert(series.name).second) continue;
      const float width = 26 + room_for(series.name);
      if (width > row.width()) row = area_.cut_top(20);
      Rect entry = row.cut_left(width, 14);
      const Vec2 middle = entry.cut_left(20, 6).centre();
      const Vec2 half = series.form == Figure::Form::boxes ? Vec2{6, 6} : Vec2{10, 0};
      add_mark(series, middle - half, middle + half);
      add(Drawing::Words{left_of(entry), series.name});
    }
    area_.cut_top(14);
  }

  void add_axes() {
    float widest = 0;
    for (const Figure::Label& tick : figure_.y.ticks)
      widest = std::max(widest, room_for(tick.text));
    const Rect y_name = area_.cut_left(20, widest + 14);
    const Rect x_name = area_.cut_bottom(20, 26);
    area_.cut_right(12);
    add(Drawing::Words{{y_name.centre().x, area_.centre().y},
                       figure_.y.name,
                       TextStyle::body,
                       Align::centre,
                       true});
    add(Drawing::Words{
        {area_.centre().x, x_name.centre().y}, figure_.x.name, TextStyle::body, Align::centre});

    for (const auto& [value, text] : figure_.y.ticks) {
      const Vec2 at = place({figure_.x.axis.low, value});
      add(Drawing::Line{{at, {area_.max.x, at.y}}, grid_colour});
      add(Drawing::Words{at - Vec2{8, 0}, text, TextStyle::small, Align::right});
    }
    for (const auto& [value, text] : figure_.x.ticks) {
      const Vec2 at = place({value, figure_.y.axis.low});
      add(Drawing::Line{{at, at + Vec2{0, 5}}, axis_colour});
      add(Drawing::Words{at + Vec2{0, 15}, text, TextStyle::small, Align::centre});
    }
    add(Drawing::Line{{area_.min, {area_.min.x, area_.max.y}, area_.max}, axis_colour});
  }

  void add_markers() {
    LabelRows rows(area_, 16, 4);
    std::vector<Drawing::Words> labels;
    for (const auto& [x, text] : figure_.markers) {
      const Vec2 foot = place({x, figure_.y.axis.low});
      const std::optional<Rect> room = rows.place(foot.x, room_for(text));
      add(Drawing::Line{{{foot.x, room ? room->min.y : area_.min.y}, foot}, marker_colour});
      if (room) add(Drawing::Box{*room, rgb(0xFFFFFF)});
      if (room)
        labels.push_back({{room->min.x < foot.x ? room->max.x : room->min.x, room->centre().y},
                          text,
                          TextStyle::small,
                          room->min.x < foot.x ? Align::right : Align::left});
    }
    for (Drawing::Words& label : labels) add(std::move(label));
  }

  void add_series(const Figure::Series& series) {
    using enum Figure::Form;
    const std::vector<Point>& points = series.points;
    if (series.form == Figure::Form::path) {
      std::vector<Vec2> corners;
      thin_out(
          points.size(), 1, [&](std::size_t i) { return place(points[i]); },
          [&](Vec2 kept) { corners.push_back(kept); });
      if (corners.size() > 1) add_line(series, std::move(corners));
      return;
    }
    if (series.form != curve) {
      const std::size_t each = series.form == dots || series.form == rings ? 1 : 2;
      for (std::size_t i = 0; i + each <= points.size(); i += each)
        add_mark(series, place(points[i]), place(points[i + each - 1]));
      return;
    }
    const std::span shown(std::ranges::lower_bound(points, figure_.x.axis.low, {}, &Point::x),
                          std::ranges::upper_bound(points, figure_.x.axis.high, {}, &Point::x));
    std::vector<Vec2> corners;
    decimate(
        shown.size(), [&](std::size_t i) { return place(shown[i]); },
        [&](Vec2 kept) { corners.push_back(kept); });
    if (corners.size() > 1) add_line(series, std::move(corners));
  }

  const Figure& figure_;
  const TextWidth& width_of_;
  Rect area_ = Rect{{}, Drawing::size}.inset(16, 12);  ///< in the end, between the axes
};

}  // namespace

Drawing lay_out(const Figure& figure, const TextWidth& width_of) {
  return FigureLayout(figure, width_of).drawing;
}

}  // namespace looplab
