#include "app/ui/figure/raster.hpp"

#include <cfloat>

#include "app/ui/kit/strokes.hpp"

namespace looplab {
namespace {

constexpr float enlargement = 2;

struct Painter {
  const Gui& gui;
  ImDrawList& canvas;

  void operator()(const Drawing::Line& line) const {
    std::vector<ImVec2> points;
    points.reserve(line.points.size());
    for (const Vec2 point : line.points) points.emplace_back(point * enlargement);
    const float thickness = line.thickness * enlargement;
    if (line.dashed && points.size() > 2) {
      dashed_path(canvas, points, line.colour, thickness, Drawing::dash_pitch * enlargement);
    } else if (line.dashed) {
      dashed_line(canvas, points.front(), points.back(), line.colour, thickness,
                  Drawing::dash_pitch * enlargement);
    } else {
      stroke_path(canvas, points, line.colour, thickness);
    }
  }

  void operator()(const Drawing::Box& box) const {
    canvas.AddRectFilled(box.rect.min * enlargement, box.rect.max * enlargement, box.colour);
  }

  void operator()(const Drawing::Disc& disc) const {
    const Vec2 centre = disc.centre * enlargement;
    if (disc.hollow) {
      canvas.AddCircle(centre, disc.radius * enlargement, disc.colour, 0,
                       Drawing::ring_thickness * enlargement);
    } else {
      canvas.AddCircleFilled(centre, disc.radius * enlargement, disc.colour);
    }
  }

  void operator()(const Drawing::Words& words) const {
    const Font font = gui.font(words.style);
    const float width = font.face->CalcTextSizeA(font.size, FLT_MAX, 0, words.text.c_str()).x;
    const float indent = words.align == Align::left     ? 0
                         : words.align == Align::centre ? width / 2
                                                        : width;
    const Vec2 at{std::round(words.at.x * enlargement), std::round(words.at.y * enlargement)};
    // ImGui cannot turn text, and leaves out what is off the page. So upward text is written in
    // the middle of the page, and its corners are then moved.
    const Vec2 anchor = words.upward ? Drawing::size * (enlargement / 2) : at;
    const int first = canvas.VtxBuffer.Size;
    canvas.AddText(font.face, font.size, anchor - Vec2{indent, font.size / 2}, drawing_ink,
                   words.text.c_str());
    for (int i = first; words.upward && i < canvas.VtxBuffer.Size; ++i) {
      const Vec2 from_anchor = Vec2(canvas.VtxBuffer[i].pos) - anchor;
      canvas.VtxBuffer[i].pos = at + Vec2{from_anchor.y, -from_anchor.x};
    }
  }
};

}  // namespace

Image image_of(Gui& gui, const Drawing& drawing) {
  for (const auto& part : drawing.parts) {
    if (const auto* words = std::get_if<Drawing::Words>(&part)) gui.want_glyphs(words->text);
  }
  return gui.render_off_screen(Drawing::size * enlargement, enlargement, [&](ImDrawList& canvas) {
    canvas.AddRectFilled({0, 0}, Drawing::size * enlargement, rgb(0xFFFFFF));
    for (const auto& part : drawing.parts) std::visit(Painter{gui, canvas}, part);
  });
}

}  // namespace looplab
