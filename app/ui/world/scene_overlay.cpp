#include "app/ui/world/scene_overlay.hpp"

namespace looplab {

void draw_walls(const Ui& ui, const Bounds& bounds, const Projection& projection) {
  const Vec2 half = bounds.size * 0.5F;
  const Rect inside{projection.to_window({-half.x, half.y}),
                    projection.to_window({half.x, -half.y})};
  const float thickness = std::max(bounds.wall * projection.scale, ui.stroke(2));
  Rect outside = inside.inset(-thickness);
  for (const Rect& side : {outside.cut_top(thickness), outside.cut_bottom(thickness),
                           outside.cut_left(thickness), outside.cut_right(thickness)}) {
    ui.fill(side, palette::wall);
  }
}

void draw_actor_names(const Ui& ui, const Picture& picture, const Projection& projection) {
  const Snapshot& snapshot = *picture.snapshot;
  for (const auto& [form, actor] : snapshot.geometry->names) {
    const auto body = std::ranges::find(snapshot.bodies, form, &BodyView::form);
    const auto tick = std::ranges::find(snapshot.ticks, actor, &TickKind::name);
    if (body == snapshot.bodies.end() || tick == snapshot.ticks.end()) continue;
    float radius = 0;
    for (const Shape& shape : snapshot.geometry->forms[form])
      radius = std::max(radius, reach(shape) * projection.scale);

    const TextView state =
        translated(!tick->can_ever_tick  ? ""
                   : tick->state.enabled ? phase_name(static_cast<std::size_t>(tick->state.group))
                                         : "off");
    const float width =
        ui.text_width(verbatim(actor)) + ui.gap() + ui.text_width(state, TextStyle::small);
    const Vec2 at = projection.to_window(picture.pose_of(*body).position);
    if (snapshot.geometry->scene->bodies[form].type == BodyType::fixed &&
        tick->state == TickState{.interval = tick->state.interval}) {
      // Above a plain emitter, out of the way of its balls.
      ui.text(Rect::around(at - Vec2{0, radius + ui.px(9)}, {width, 0}), verbatim(actor),
              TextStyle::small, palette::muted, Align::centre);
      continue;
    }
    const bool on_right = at.x + radius + ui.gap() + width < projection.viewport.max.x;
    const float left = on_right ? at.x + radius + ui.gap() : at.x - radius - ui.gap() - width;
    Rect line{{left, at.y}, {left + width + 1, at.y}};
    ui.flow(line, verbatim(actor), TextStyle::body, palette::text);
    ui.text(line, state, TextStyle::small,
            tick->state.enabled ? palette::simulator : palette::warning);

    line.min.x = left;
    line.max.x = projection.viewport.max.x;
    for (const TickKind& part : snapshot.ticks) {
      const std::string_view name = part.name;
      if (part.count == 0 || !name.starts_with(actor) ||
          !name.substr(actor.size()).starts_with(" / "))
        continue;
      line.min.y = line.max.y += ui.px(16);
      ui.text(line,
              Text("{}: {}", name.substr(actor.size() + 3),
                   translated(part.state.enabled ? "on" : "off")),
              TextStyle::small, palette::muted);
    }
  }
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

}  // namespace looplab
