#include "app/ui/kit/plot.hpp"

namespace looplab {
namespace {

void dashed_line(const Ui& ui, Vec2 from, Vec2 to, Colour colour, float thickness) {
  const float distance = length(to - from);
  const float pitch = ui.px(7);
  const auto at = [&](float along) {
    return from + (to - from) * std::min(along / distance, 1.0F);
  };
  for (int dash = 0; static_cast<float>(dash) * pitch < distance; ++dash) {
    const float start = static_cast<float>(dash) * pitch;
    ui.canvas().AddLine(at(start), at(start + ui.px(4)), colour, thickness);
  }
}

float thickness_of(const Ui& ui, Stroke stroke) {
  return ui.stroke(stroke == Stroke::solid ? 2 : 1);
}

}  // namespace

Plot::Plot(Ui& ui, Rect rect, Axis x, std::string_view x_unit, Axis y, Labeller x_label,
           Labeller y_label)
    : ui_(ui), x_(x), y_(y), area_(rect) {
  constexpr TextStyle style = TextStyle::small;
  const float line_height = ui.px(14);
  float label_width = 0;
  for (int i = 0; i < y.tick_count(); ++i) {
    label_width = std::max(label_width, ui.text_width(y_label(y.tick(i)), style));
  }
  area_.cut_top(line_height / 2);
  area_.cut_left(label_width, ui.px(6));
  Rect below = area_.cut_bottom(line_height, ui.tight());

  for (int i = 0; i < y.tick_count(); ++i) {
    const float level = std::round(place({x.low, y.tick(i)}).y);
    ui.fill({{area_.min.x, level}, {area_.max.x, level + 1}},
            i == 0 ? palette::disabled : palette::line);
    ui.text({{rect.min.x, level}, {rect.min.x + label_width, level}}, y_label(y.tick(i)), style,
            palette::muted, Align::right);
  }
  for (int i = 0; i < x.tick_count(); ++i) {
    const float at = std::round(place({x.tick(i), y.low}).x);
    const Text label =
        x_unit.empty() ? x_label(x.tick(i)) : Text("{} {}", x_label(x.tick(i)), x_unit);
    const float width = ui.text_width(label, style);
    const float left = std::min(at - width / 2, below.max.x - width);
    ui.fill({{at, area_.max.y}, {at + 1, area_.max.y + ui.px(3)}}, palette::disabled);
    if (i > 0 && left < below.min.x) continue;  // it would run into the last one
    ui.text({{left, below.min.y}, {left + width, below.max.y}}, label, style, palette::muted);
    below.min.x = left + width + ui.tight();
  }
  const Rect clip = area_.inset(-ui.px(10));
  ui.canvas().PushClipRect({area_.min.x, clip.min.y}, clip.max, true);
}

Plot::~Plot() { ui_.canvas().PopClipRect(); }

Vec2 Plot::place(Point point) const {
  return {area_.min.x + static_cast<float>(x_.share(point.x)) * area_.width(),
          area_.max.y - static_cast<float>(y_.share(point.y)) * area_.height()};
}

void Plot::draw_scratch(Colour colour, Stroke stroke) {
  const std::vector<ImVec2>& points = ui_.scratch_points;
  const float thickness = thickness_of(ui_, stroke);
  // One segment at a time: a polyline pinches to nothing at a sharp spike.
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (stroke == Stroke::dashed) {
      dashed_line(ui_, points[i - 1], points[i], colour, thickness);
    } else {
      ui_.canvas().AddLine(points[i - 1], points[i], colour, thickness);
    }
  }
}

void Plot::column(double from_x, double to_x, double y, Colour colour) {
  if (y <= 0) return;
  const Vec2 top = place({from_x, y});
  ui_.fill({{top.x, std::min(top.y, area_.max.y - ui_.px(2))}, place({to_x, 0})}, colour);
}

void Plot::level(double y, Colour colour) {
  const float at = std::round(place({x_.low, y}).y);
  dashed_line(ui_, {area_.min.x, at}, {area_.max.x, at}, colour, 1);
}

void Plot::marker(double x, Colour colour) {
  const float at = std::round(place({x, y_.low}).x);
  if (at < area_.min.x || at > area_.max.x) return;
  const float size = ui_.px(4);
  const Vec2 tip{at + 0.5F, area_.min.y + size / 2};
  ui_.fill({{at, area_.min.y}, {at + 1, area_.max.y}}, faded(colour, 0.45F));
  ui_.canvas().AddTriangleFilled(tip + Vec2{-size, -1.5F * size}, tip + Vec2{size, -1.5F * size},
                                 tip, colour);
}

void Plot::dot(Point point, Colour colour) {
  ui_.canvas().AddCircleFilled(place(point), 3.5F * ui_.scale(), colour);
}

std::optional<double> Plot::hovered_x() const {
  if (!ui_.hovering(area_.inset(-ui_.tight())) || area_.width() < 1) return std::nullopt;
  return x_.low + (x_.high - x_.low) * (ui_.pointer().x - area_.min.x) / area_.width();
}

void legend_entry(Ui& ui, Rect& rect, TextView name, Colour colour, Stroke stroke) {
  const float sample_width = ui.px(stroke == Stroke::block ? 9 : 12);
  const float width = sample_width + ui.tight() + ui.text_width(name, TextStyle::small);
  if (width > rect.width()) return;
  Rect place = rect.cut_right(width, ui.px(10));
  const Rect sample = place.cut_left(sample_width, ui.tight());
  const float level = std::round(sample.centre().y);
  if (stroke == Stroke::dashed) {
    dashed_line(ui, {sample.min.x, level}, {sample.max.x, level}, colour, 1);
  } else {
    const float thickness = stroke == Stroke::block ? sample_width : thickness_of(ui, stroke);
    const float top = level - std::floor(thickness / 2);
    ui.fill({{sample.min.x, top}, {sample.max.x, top + thickness}}, colour);
  }
  ui.text(place, name, TextStyle::small, palette::muted);
}

}  // namespace looplab
