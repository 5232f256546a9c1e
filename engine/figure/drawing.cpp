#include "engine/figure/drawing.hpp"

#include <algorithm>
#include <set>

#include "engine/core/utf8.hpp"
#include "engine/figure/decimate.hpp"
#include "engine/figure/label_rows.hpp"

namespace looplab {
namespace {

std::vector<Vec2> corners_of_symbol(const Figure::Series& series) {
  if (series.form == Figure::Form::specks)
    return {{-1.25F, -1.25F}, {1.25F, -1.25F}, {1.25F, 1.25F}, {-1.25F, 1.25F}};
  // A circle, a square, a triangle, a diamond and a triangle on its tip.
  constexpr std::array<std::pair<int, float>, 5> polygons{
      {{20, 0}, {4, 45}, {3, -90}, {4, 0}, {3, 90}}};
  const auto [sides, first_degrees] = polygons.at(series.symbol % polygons.size());
  const float radius = (series.form == Figure::Form::rings ? 8.5F : 4.5F) * (sides < 5 ? 1.25F : 1);
  std::vector<Vec2> corners;
  corners.reserve(static_cast<std::size_t>(sides));
  for (int angle = 0; angle < 360; angle += 360 / sides)
    corners.push_back(direction((first_degrees + static_cast<float>(angle)) * degree) * radius);
  return corners;
}

/// The part of a curve that is over the axis, out to where it crosses the axis's ends.
std::vector<Point> part_over(const Axis& axis, std::span<const Point> curve) {
  const auto first = std::ranges::lower_bound(curve, axis.low, {}, &Point::x);
  const auto end = std::ranges::upper_bound(curve, axis.high, {}, &Point::x);
  const auto at = [](double x, Point a, Point b) {
    return Point{x, std::lerp(a.y, b.y, (x - a.x) / (b.x - a.x))};
  };
  std::vector<Point> part(first, end);
  if (first != curve.begin() && first != curve.end() && first->x > axis.low)
    part.insert(part.begin(), at(axis.low, first[-1], *first));
  if (end != curve.begin() && end != curve.end() && end[-1].x < axis.high)
    part.push_back(at(axis.high, end[-1], *end));
  return part;
}

class FigureLayout {
 public:
  FigureLayout(const Figure& figure, Medium medium, Vec2 size, const Lettering& lettering,
               std::optional<std::size_t> front)
      : drawing{.size = size, .area = {{}, size}, .title = lettering.say(figure.title)},
        figure_(figure),
        lettering_(lettering) {
    if (medium == Medium::file) {
      area_ = area_.inset(16, 12);
      add(Words{left_of(area_.cut_top(26, 4)), drawing.title, paper::text, Align::left,
                TextStyle::title});
      add(Words{left_of(area_.cut_bottom(16, 6)), lettering.say(figure.note)});
    }
    if (medium != Medium::card) add_legend();
    const float below = medium == Medium::card ? 20 : 46;
    if (medium == Medium::report)
      drawing.size.y = area_.max.y = area_.min.y + 8 + figure.height + below;
    add_axes(below, medium != Medium::card);
    add_markers();
    for (std::size_t i = 0; i < figure.series.size(); ++i) {
      if (i != front) add_series(figure.series[i]);
    }
    if (front) add_series(figure.series.at(*front));
    add_captions();
    if (medium == Medium::report || medium == Medium::file) add_tips();
  }

  Drawing drawing;

 private:
  using Words = Drawing::Words;
  using enum Figure::Form;

  static Vec2 left_of(Rect rect) { return {rect.min.x, rect.centre().y}; }

  template <class Part>
  void add(Part part) {
    drawing.parts.emplace_back(std::move(part));
  }

  float width_of(const std::string& text, TextStyle style = TextStyle::small) const {
    return lettering_.width(text, style);
  }

  /// In the reader's language, and cut short if it is wider than `room`.
  std::string fitted(TextView text, float room, TextStyle style = TextStyle::small) const {
    std::string words = lettering_.say(text);
    const float width = width_of(words, style);
    if (width <= std::max(room, 0.0F)) return words;
    const float share = std::max(room - 12, 0.0F) / width;
    return cut_to(words, static_cast<std::size_t>(share * static_cast<float>(words.size()))) + "…";
  }

  Vec2 place(Point point) const {
    const auto share = [](const Axis& axis, double value) {
      return static_cast<float>(std::clamp(axis.share(value), 0.0, 1.0));
    };
    return {area_.min.x + share(figure_.x.axis, point.x) * area_.width(),
            area_.max.y - share(figure_.y.axis, point.y) * area_.height()};
  }

  /// Straight across or straight down.
  void add_rule(Vec2 from, Vec2 to, Colour colour) {
    add(Drawing::Box{{from - Vec2{0.5F, 0.5F}, to + Vec2{0.5F, 0.5F}}, colour});
  }

  void add_line(const Figure::Series& series, std::vector<Vec2> points) {
    const float thickness = series.stroke == Stroke::wide    ? 5
                            : series.stroke == Stroke::solid ? 2
                                                             : 1;
    add(Drawing::Line{std::move(points), series.colour, thickness,
                      series.stroke == Stroke::dashed});
  }

  /// In the series' form, at places in the drawing.
  void add_marks(const Figure::Series& series, std::vector<Vec2> places) {
    const bool is_line = series.form == curve || series.form == path;
    if (is_line && places.size() > 1) {
      add_line(series, std::move(places));
      return;
    }
    if (is_line || series.form == specks || series.form == symbols || series.form == rings) {
      if (!places.empty())
        add(Drawing::Stamps{std::move(places), corners_of_symbol(series), series.colour,
                            series.form == rings});
      return;
    }
    const Vec2 cap = figure_.has_rows ? Vec2{0, 4} : Vec2{4, 0};
    for (std::size_t i = 0; i + 1 < places.size(); i += 2) {
      const Vec2 from = places[i];
      const Vec2 to = places[i + 1];
      if (series.form == boxes) {  // however small, it is visible
        const Vec2 foot{std::min(from.x, to.x), std::max(from.y, to.y)};
        const Vec2 top{std::max({from.x, to.x, foot.x + 0.5F}),
                       std::min({from.y, to.y, foot.y - 2})};
        add(Drawing::Box{{{foot.x, top.y}, {top.x, foot.y}}, series.colour});
        continue;
      }
      add_line(series, {from, to});
      if (series.form != whiskers || from == to) continue;
      for (const Vec2 end : {from, to}) add_rule(end - cap, end + cap, series.colour);
    }
  }

  void add_series(const Figure::Series& series) {
    std::vector<Vec2> places;
    const auto keep = [&](Vec2 kept) { places.push_back(kept); };
    const std::vector<Point> points =
        series.form == curve ? part_over(figure_.x.axis, series.points) : series.points;
    const auto place_of = [&](std::size_t i) { return place(points[i]); };
    if (series.form == curve) {
      decimate(points.size(), place_of, keep);
    } else {
      thin_out(points.size(), series.form == path ? 1 : 0, place_of, keep);
    }
    add_marks(series, std::move(places));
  }

  /// It wraps, and keeps to about a third of the height.
  void add_legend() {
    constexpr TextStyle style = TextStyle::body;
    const float lowest = area_.min.y + area_.height() / 3;
    Rect row;
    const auto room_for = [&](float width) {
      if (width > row.width()) row = area_.cut_top(22);
      return row.cut_left(width, 14);
    };
    const auto add_remark = [&](TextView remark) {
      const std::string text = fitted(remark, area_.width());
      add(Words{left_of(room_for(width_of(text))), text});
    };
    std::set<std::string_view> listed{""};
    int left_out = 0;
    for (const Figure::Series& series : figure_.series) {
      if (!listed.insert(series.name.english()).second) continue;
      if (area_.min.y > lowest && series.form != rings) {  // nothing else explains those
        ++left_out;
        continue;
      }
      const std::string name = fitted(series.name, area_.width() - 26, style);
      Rect entry = room_for(26 + width_of(name, style));
      const Vec2 middle = entry.cut_left(20, 6).centre();
      if (series.form == boxes || series.stroke == Stroke::block) {
        add(Drawing::Box{Rect::around(middle, {12, 12}), series.colour});
      } else if (series.form == symbols || series.form == rings) {
        add_marks(series, {middle});
      } else {
        add_line(series, {middle - Vec2{10, 0}, middle + Vec2{10, 0}});
      }
      add(Words{left_of(entry), name, paper::text, Align::left, style});
    }
    if (left_out > 0) add_remark(Text("{} more", left_out));
    std::ranges::for_each(figure_.remarks, add_remark);
    area_.cut_top(8);
  }

  void add_axes(float below, bool named) {
    const bool rows = figure_.has_rows;
    const TextStyle style = rows ? TextStyle::body : TextStyle::small;
    const float widest_allowed = area_.width() / 3;
    float widest = 0;
    for (const Figure::Label& tick : figure_.y.ticks)
      widest = std::max(widest, width_of(fitted(tick.text, widest_allowed, style), style));
    const Rect y_name = area_.cut_left(named && !figure_.y.name.english().empty() ? 26 : 0);
    area_.cut_left(widest + 8);
    area_.cut_top(8);
    const Rect x_name = area_.cut_bottom(below).cut_bottom(20);
    if (named) {
      area_.cut_right(rows && !figure_.captions.empty() ? 60 : 12);  // for the longest bar's value
      add(Words{{y_name.min.x + 10, area_.centre().y},
                fitted(figure_.y.name, y_name.height(), TextStyle::body),
                paper::muted,
                Align::centre,
                TextStyle::body,
                true});
      add(Words{{area_.centre().x, x_name.centre().y},
                fitted(figure_.x.name, area_.width(), TextStyle::body),
                paper::muted,
                Align::centre,
                TextStyle::body});
    }

    for (const auto& [value, text] : figure_.y.ticks) {
      const Vec2 at = place({figure_.x.axis.low, value});
      if (!rows) add_rule(at, {area_.max.x, at.y}, value == 0 ? paper::axis : paper::grid);
      add(Words{at - Vec2{8, 0}, fitted(text, widest_allowed, style),
                rows ? paper::text : paper::muted, Align::right, style});
    }
    float free_from = 0;
    for (const auto& [value, text] : figure_.x.ticks) {
      const Vec2 at = place({value, figure_.y.axis.low});
      if (rows) add_rule({at.x, area_.min.y}, at, value == 0 ? paper::axis : paper::grid);
      add_rule(at, at + Vec2{0, 3}, paper::axis);
      const std::string label = lettering_.say(text);
      const float half = width_of(label) / 2;
      const float middle = std::min(at.x, drawing.size.x - half);
      if (middle - half < free_from) continue;  // it would run into the last one
      add(Words{{middle, at.y + 13}, label, paper::muted, Align::centre});
      free_from = middle + half + 6;
    }
    add_rule({area_.min.x, area_.max.y}, area_.max, paper::axis);
  }

  void add_markers() {
    LabelRows rows(area_, 16, 4);
    std::vector<Words> labels;
    for (const auto& [x, label] : figure_.markers) {
      const std::string text = lettering_.say(label);
      const Vec2 foot = place({x, figure_.y.axis.low});
      const std::optional<Rect> room = rows.place(foot.x, width_of(text));
      add_rule({foot.x, room ? room->min.y : area_.min.y}, foot, paper::axis);
      if (!room) continue;
      add(Drawing::Box{*room, paper::ground});
      const bool before = room->min.x < foot.x;
      labels.push_back({{before ? room->max.x : room->min.x, room->centre().y},
                        text,
                        paper::text,
                        before ? Align::right : Align::left});
    }
    for (Words& label : labels) add(std::move(label));
  }

  void add_captions() {
    for (const auto& [point, offset, caption, colour] : figure_.captions) {
      const std::string text = fitted(caption, area_.width() / 3);
      const bool before = offset.x < 0;
      Vec2 at = place(point) + offset;
      at.x = before ? std::max(at.x, area_.min.x + width_of(text))
                    : std::min(at.x, drawing.size.x - width_of(text));
      add(Words{.at = at,
                .text = text,
                .colour = colour,
                .align = before ? Align::right : Align::left,
                .haloed = true});
    }
  }

  void add_tips() {
    for (const auto& [point, lines] : figure_.tips) {
      std::string text;
      for (const Text& line : lines) text += (text.empty() ? "" : "; ") + lettering_.say(line);
      drawing.tips.emplace_back(place(point), std::move(text));
    }
  }

  const Figure& figure_;
  const Lettering& lettering_;
  Rect& area_ = drawing.area;  ///< what is left, and in the end between the axes
};

}  // namespace

Drawing lay_out(const Figure& figure, Medium medium, Vec2 size, const Lettering& lettering,
                std::optional<std::size_t> front) {
  return std::move(FigureLayout(figure, medium, size, lettering, front).drawing);
}

}  // namespace looplab
