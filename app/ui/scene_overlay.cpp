#include "app/ui/scene_overlay.hpp"

namespace looplab {
namespace {

void draw_walls(const Ui& ui, const Bounds& bounds, const Projection& projection) {
  const Vec2 half = bounds.size * 0.5F;
  const Rect inside{projection.to_window({-half.x, half.y}),
                    projection.to_window({half.x, -half.y})};
  const float thickness = std::max(bounds.wall * projection.scale, ui.px(2));
  Rect outside = inside.inset(-thickness);
  for (const Rect& side : {outside.cut_top(thickness), outside.cut_bottom(thickness),
                           outside.cut_left(thickness), outside.cut_right(thickness)}) {
    ui.fill(side, palette::wall);
  }
}

const Escape* draw_escapes(Ui& ui, const Snapshot& snapshot, const Projection& projection,
                           const History& history) {
  const Vec2 half = snapshot.bounds.outer_half();
  const Escape* hovered = nullptr;
  float nearest = ui.hovering(projection.viewport) ? ui.px(9) : 0;
  for (const History::WallMark& mark : history.wall_marks()) {
    if (mark.escape.epoch != snapshot.epoch) continue;
    const Vec2 at = projection.to_window({mark.on_wall.x * half.x, mark.on_wall.y * half.y});
    if (!projection.viewport.contains(at)) continue;
    ui.landmarks.place("escape", {}, Rect::around(at, {2, 2}));
    const float arm = ui.px(5);
    ui.canvas().AddLine(at - Vec2{arm, arm}, at + Vec2{arm, arm}, palette::escape, ui.px(2));
    ui.canvas().AddLine(at - Vec2{arm, -arm}, at + Vec2{arm, -arm}, palette::escape, ui.px(2));

    // A ring spreads from a new one, to catch the eye.
    if (const auto age = static_cast<float>(to_seconds(history.now() - mark.escape.time));
        age < 1) {
      const float spread = std::max(age, 0.0F);
      ui.canvas().AddCircle(at, ui.px(8) + ui.px(18) * spread, faded(palette::escape, 1 - spread),
                            20, ui.px(2));
    }
    if (const float distance = length(ui.pointer() - at); distance < nearest) {
      nearest = distance;
      hovered = &mark.escape;
    }
  }
  return hovered;
}

void draw_grip(const Ui& ui, const Picture& picture, const Projection& projection, Vec2 pull) {
  const Snapshot& snapshot = *picture.snapshot;
  if (!snapshot.grip) return;
  const auto body = std::ranges::find(snapshot.bodies, snapshot.grip->body, &BodyView::id);
  if (body == snapshot.bodies.end()) return;
  const Vec2 anchor = projection.to_window(picture.pose_of(*body).to_world(snapshot.grip->anchor));
  ui.canvas().AddLine(anchor, projection.to_window(pull), palette::text, ui.px(2));
  ui.canvas().AddCircleFilled(anchor, ui.px(4), palette::text);
}

}  // namespace

const Escape* scene_overlay(Ui& ui, const Picture& picture, const Projection& projection,
                            const History& history, std::optional<Vec2> pull) {
  ui.canvas().PushClipRect(projection.viewport.min, projection.viewport.max, true);
  draw_walls(ui, picture.snapshot->bounds, projection);
  const Escape* hovered = draw_escapes(ui, *picture.snapshot, projection, history);
  if (pull) draw_grip(ui, picture, projection, *pull);
  ui.canvas().PopClipRect();
  return pull ? nullptr : hovered;
}

}  // namespace looplab
