#include "app/ui/kit/painter.hpp"

#include <cfloat>

#include "app/ui/kit/strokes.hpp"

namespace looplab {
namespace {

struct Painter {
  const Gui& gui;
  ImDrawList& canvas;
  Rect page;
  float scale = 1;
  float line_scale = scale;
  Colour (*shown)(Colour) = [](Colour colour) { return colour; };

  Vec2 place(Vec2 at) const { return page.min + at * scale; }
  static Vec2 on_pixel(Vec2 at) { return {std::round(at.x), std::round(at.y)}; }

  void operator()(const Drawing::Line& line) const {
    std::vector<ImVec2> points;
    points.reserve(line.points.size());
    for (const Vec2 point : line.points) points.emplace_back(place(point));
    const Colour colour = shown(line.colour);
    const float thickness = std::round(line.thickness * line_scale);
    if (line.dashed && points.size() > 2) {
      dashed_path(canvas, points, colour, thickness, 7 * scale);
    } else if (line.dashed) {
      dashed_line(canvas, on_pixel(points.front()), on_pixel(points.back()), colour, thickness,
                  7 * scale);
    } else {
      stroke_path(canvas, points, colour, thickness);
    }
  }

  /// On whole pixels, so that rules are sharp and equally thick, and wider neighbours leave no gap.
  void fill(Vec2 corner, Vec2 size, Colour colour) const {
    const auto end = [&](float from, float length) {
      return length > 3 * scale ? from + length : std::round(from) + std::max(length, 1.0F);
    };
    canvas.AddRectFilled(on_pixel(corner), on_pixel({end(corner.x, size.x), end(corner.y, size.y)}),
                         colour);
  }

  void operator()(const Drawing::Box& box) const {
    fill(place(box.rect.min), box.rect.size() * scale, shown(box.colour));
  }

  void operator()(const Drawing::Stamps& stamps) const {
    const Colour colour = shown(stamps.colour);
    const Vec2 first = stamps.corners.front() * line_scale;
    // A plain rectangle has no smooth edge, and so half as many vertices, for thousands of specks.
    const bool square =
        !stamps.hollow && stamps.corners.size() == 4 && first.x == first.y && first.x < 0;
    for (const Vec2 centre : stamps.centres) {
      if (square) {
        fill(place(centre) + first, first * -2, colour);
        continue;
      }
      for (const Vec2 corner : stamps.corners)
        canvas.PathLineTo(place(centre) + corner * line_scale);
      if (stamps.hollow) {
        canvas.PathStroke(colour, ImDrawFlags_Closed, Drawing::ring_thickness * line_scale);
      } else {
        canvas.PathFillConvex(colour);
      }
    }
  }

  void operator()(const Drawing::Words& words) const {
    const Font font = gui.font(words.style);
    const float width = font.face->CalcTextSizeA(font.size, FLT_MAX, 0, words.text.c_str()).x;
    const float indent = words.align == Align::left     ? 0
                         : words.align == Align::centre ? width / 2
                                                        : width;
    const Vec2 at = on_pixel(place(words.at));
    // ImGui cannot turn text, and leaves out what is off the page. So upward text is written in
    // the middle of the page, and its corners are then moved.
    const Vec2 anchor = words.upward ? on_pixel(page.centre()) : at;
    const Vec2 start = on_pixel(anchor - Vec2{indent, font.size / 2});
    const int first = canvas.VtxBuffer.Size;
    canvas.AddText(font.face, font.size, start, shown(words.colour), words.text.c_str());
    for (int i = first; words.upward && i < canvas.VtxBuffer.Size; ++i) {
      const Vec2 from_anchor = Vec2(canvas.VtxBuffer[i].pos) - anchor;
      canvas.VtxBuffer[i].pos = at + Vec2{from_anchor.y, -from_anchor.x};
    }
  }
};

}  // namespace

Lettering lettering_of(const Ui& ui, float spare) {
  return {[&ui](TextView text) { return std::string(ui.shown(text)); },
          [&ui, spare](const std::string& text, TextStyle style) {
            return spare * ui.text_width(verbatim(text), style) / ui.scale();
          }};
}

void paint(const Ui& ui, Vec2 corner, const Drawing& drawing) {
  const Painter painter{
      ui.gui(),   ui.canvas(),          {corner, corner + drawing.size * ui.scale()},
      ui.scale(), ui.stroke(100) / 100, palette::on_screen};
  for (const auto& part : drawing.parts) std::visit(painter, part);
}

Image image_of(Gui& gui, const Drawing& drawing) {
  constexpr float scale = 2;
  for (const auto& part : drawing.parts) {
    if (const auto* words = std::get_if<Drawing::Words>(&part)) gui.want_glyphs(words->text);
  }
  const Rect page{{}, drawing.size * scale};
  return gui.render_off_screen(page.size(), scale, [&](ImDrawList& canvas) {
    canvas.AddRectFilled(page.min, page.max, paper::ground);
    for (const auto& part : drawing.parts) std::visit(Painter{gui, canvas, page, scale}, part);
  });
}

}  // namespace looplab
