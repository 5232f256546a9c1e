#include "app/ui/live/tool_palette.hpp"

#include "app/ui/kit/strokes.hpp"

namespace looplab {
namespace {

/// Draws from an icon's centre, with y down.
struct IconPen {
  using Points = std::initializer_list<Vec2>;

  Vec2 at(Vec2 point) const { return centre + point * scale; }
  void trace(Points points) const {
    for (const Vec2 point : points) canvas.PathLineTo(at(point));
  }
  void line(Points points) const {
    for (const Vec2* from = points.begin(); from + 1 != points.end(); ++from)
      canvas.AddLine(at(*from), at(from[1]), colour, 1.5F * scale);
  }
  void outline(Points corners) const {
    trace(corners);
    canvas.PathStroke(colour, ImDrawFlags_Closed, 1.5F * scale);
  }
  /// Convex, and clockwise.
  void solid(Points corners) const {
    trace(corners);
    canvas.PathFillConvex(colour);
  }
  void box(Vec2 from, Vec2 to) const { outline({from, {to.x, from.y}, to, {from.x, to.y}}); }
  void dashed_box(float half) const {
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
      dashed_line(canvas, at(corner * half), at(rotate(corner, {0, half})), colour, 1.5F * scale,
                  6.2F * scale);
    }
  }
  void ring(Vec2 middle, float radius) const {
    canvas.AddCircle(at(middle), radius * scale, colour, 20, 1.5F * scale);
  }
  void disc(Vec2 middle, float radius) const {
    canvas.AddCircleFilled(at(middle), radius * scale, colour, 14);
  }
  void arc(Vec2 middle, float radius, float from, float to) const {
    canvas.PathArcTo(at(middle), radius * scale, from, to, 14);
    canvas.PathStroke(colour, 0, 1.5F * scale);
  }
  /// `way` is a unit vector.
  void arrowhead(Vec2 tip, Vec2 way) const {
    const Vec2 side = rotate(way, {0, 3.2F});
    solid({tip, tip - way * 4.5F + side, tip - way * 4.5F - side});
  }

  ImDrawList& canvas;
  Vec2 centre;
  float scale;
  Colour colour;
};

void draw_spray(IconPen pen, Colour team) {
  pen.box({-8, -2}, {-1, 8});
  pen.line({{-4.5F, -2}, {-4.5F, -6}, {-1, -6}});
  pen.colour = team;
  for (const Vec2 drop : {Vec2{3, -6}, Vec2{7.5F, -7.5F}, Vec2{7, -2.5F}}) pen.disc(drop, 2.3F);
}

// NOLINTNEXTLINE(readability-function-size): it is a table
void draw(const IconPen& pen, ToolIcon icon) {
  switch (icon) {
    case ToolIcon::drag:
      pen.ring({-4, 4}, 4.5F);
      pen.line({{-4, 4}, {5, -5}});
      pen.arrowhead({9, -9}, direction(-45 * degree));
      break;
    case ToolIcon::select:
      pen.outline({{-5, -8}, {6, 2}, {1, 2.5F}, {3.5F, 8}, {1, 9}, {-1.5F, 3.5F}, {-5, 6.5F}});
      break;
    case ToolIcon::grid:
      for (const float at : {-4.0F, 3.0F}) {
        pen.line({{at, -9}, {at, 8}});
        pen.line({{-9, at}, {8, at}});
      }
      break;
    case ToolIcon::circle:
      pen.ring({}, 8);
      break;
    case ToolIcon::box:
      pen.box({-8, -7}, {8, 7});
      break;
    case ToolIcon::polygon:
      pen.outline({{-8, -3}, {0, -8}, {8, -5}, {3, 1}, {7, 8}, {-6, 7}});
      break;
    case ToolIcon::wall:
      pen.solid({{-9, -3}, {9, -3}, {9, 1}, {-9, 1}});
      for (const float x : {-5.0F, -0.5F, 4.0F, 8.5F}) pen.line({{x, 1}, {x - 4, 6}});
      break;
    case ToolIcon::cannon:
      pen.solid({{-10, 1}, {0, -6}, {3, -1.5F}, {-7, 5.5F}});
      pen.ring({-3.5F, 5}, 3.5F);
      pen.disc({6.5F, -7}, 2.5F);
      break;
    case ToolIcon::emitter:
      pen.solid({{-10, -6}, {-3, -8}, {-3, 0}, {-10, -2}});
      for (const Vec2 ball : {Vec2{1.5F, -3.5F}, Vec2{6, 0.5F}, Vec2{8, 7}}) pen.disc(ball, 2);
      break;
    case ToolIcon::hinge:
      pen.ring({-3, 3}, 3.5F);
      pen.line({{0.5F, 3}, {9, 5}});
      pen.line({{-3, -1}, {1, -9}});
      break;
    case ToolIcon::weld:
      pen.box({-8, -8}, {3, 3});
      pen.box({-3, -3}, {8, 8});
      pen.solid({{-3, -3}, {3, -3}, {3, 3}, {-3, 3}});
      break;
    case ToolIcon::spring:
      pen.line({{-10, 0}, {-7, 0}, {-5, -6}, {-2, 6}, {1, -6}, {4, 6}, {6, 0}, {9, 0}});
      break;
    case ToolIcon::rope:
      pen.arc({0, -4}, 8, 0, std::numbers::pi_v<float>);
      for (const float x : {-8.0F, 8.0F}) pen.disc({x, -4}, 2.4F);
      break;
    case ToolIcon::slider:
      pen.line({{-9, 0}, {8, 0}});
      for (const float x : {-9.0F, 8.0F}) pen.line({{x, -4}, {x, 4}});
      pen.solid({{-4, -4}, {4, -4}, {4, 5}, {-4, 5}});
      break;
    case ToolIcon::thruster:
      pen.outline({{9, -9}, {7.5F, -2}, {1, 4}, {-4, -1}, {2, -7.5F}});
      pen.solid({{-4.5F, 1.5F}, {-1.5F, 4.5F}, {-9.5F, 9.5F}});
      pen.disc({3.5F, -3.5F}, 1.5F);
      break;
    case ToolIcon::sensor:
      pen.dashed_box(8);
      pen.disc({}, 3.5F);
      break;
    case ToolIcon::spray_a:
    case ToolIcon::spray_b:
      draw_spray(pen, palette::teams.at(icon == ToolIcon::spray_a ? 0 : 1));
      break;
    case ToolIcon::dig:
      pen.line({{7, -8}, {-1, 0}});
      pen.line({{4.5F, -10}, {9, -5.5F}});
      pen.solid({{-3, -3}, {3, 3}, {-1, 8}, {-8, 8}, {-8, 1}});
      break;
    case ToolIcon::smooth:
      pen.line({{-9, -3}, {-5, -8}, {-2, -3}, {2, -8}, {5, -3}, {8, -7}});
      pen.arc({0, 15}, 12.5F, -2.35F, -0.79F);
      break;
  }
}

}  // namespace

void draw_tool_icon(const Ui& ui, ToolIcon icon, Vec2 centre, Colour colour) {
  draw({ui.canvas(), centre, ui.scale(), colour}, icon);
}

}  // namespace looplab
