#include "app/ui/kit/strokes.hpp"

#include <algorithm>

namespace looplab {
namespace {

bool turns_sharply(Vec2 before, Vec2 at, Vec2 after) {
  const Vec2 in = at - before;
  const Vec2 out = after - at;
  constexpr float cos_20_degrees = 0.94F;
  return in.x * out.x + in.y * out.y <= cos_20_degrees * length(in) * length(out);
}

}  // namespace

// ImGui's polyline pinches or spikes at a sharp turn, and separate segments leave a notch at every
// turn. So the path is cut at the sharp ones, and a disc covers each cut.
void stroke_path(ImDrawList& canvas, std::span<const ImVec2> points, Colour colour,
                 float thickness) {
  std::size_t start = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const bool last = i + 1 == points.size();
    if (!last && !turns_sharply(points[i - 1], points[i], points[i + 1])) continue;
    canvas.AddPolyline(&points[start], static_cast<int>(i - start + 1), colour, 0, thickness);
    if (!last && thickness > 1 && channel(colour, 3) == 1)
      canvas.AddCircleFilled(points[i], thickness / 2, colour, 10);
    start = i;
  }
}

void draw_arrow(ImDrawList& canvas, Vec2 from, Vec2 to, Colour colour, float thickness) {
  if (length(to - from) < 2 * thickness) return;
  const Vec2 back = (from - to) * (4 * thickness / length(to - from));
  const Vec2 side = rotate(back, {0, 0.45F});
  canvas.AddLine(from, to + back * 0.5F, colour, thickness);
  canvas.AddTriangleFilled(to, to + back + side, to + back - side, colour);
}

void dashed_line(ImDrawList& canvas, Vec2 from, Vec2 to, Colour colour, float thickness,
                 float pitch) {
  const float distance = length(to - from);
  const auto at = [&](float along) {
    return from + (to - from) * std::min(along / distance, 1.0F);
  };
  for (int dash = 0; static_cast<float>(dash) * pitch < distance; ++dash) {
    const float start = static_cast<float>(dash) * pitch;
    canvas.AddLine(at(start), at(start + 0.57F * pitch), colour, thickness);
  }
}

void dashed_path(ImDrawList& canvas, std::span<const ImVec2> points, Colour colour, float thickness,
                 float pitch) {
  float along = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const float piece = length(Vec2(points[i]) - Vec2(points[i - 1]));
    if (piece > pitch || std::fmod(along, pitch) < 0.57F * pitch)
      dashed_line(canvas, points[i - 1], points[i], colour, thickness, std::max(pitch, piece / 8));
    along += piece;
  }
}

}  // namespace looplab
