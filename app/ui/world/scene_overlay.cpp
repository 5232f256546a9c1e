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

const Escape* draw_escapes(Ui& ui, const Snapshot& snapshot, const Projection& projection,
                           const History& history) {
  const Clip clip(ui, projection.viewport);
  const Vec2 half = snapshot.bounds.outer_half();
  const Escape* hovered = nullptr;
  float nearest = ui.hovering(projection.viewport) ? ui.px(9) : 0;
  for (const History::WallMark& mark : history.wall_marks()) {
    if (mark.escape.epoch != snapshot.epoch) continue;
    const Vec2 at = projection.to_window({mark.on_wall.x * half.x, mark.on_wall.y * half.y});
    if (!projection.viewport.contains(at)) continue;
    ui.landmarks.place("escape", {}, Rect::around(at, {2, 2}));
    const float arm = ui.px(5);
    ui.canvas().AddLine(at - Vec2{arm, arm}, at + Vec2{arm, arm}, palette::escape, ui.stroke(2));
    ui.canvas().AddLine(at - Vec2{arm, -arm}, at + Vec2{arm, -arm}, palette::escape, ui.stroke(2));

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

void draw_crossing(const Ui& ui, const Escape& escape, const Geometry& geometry,
                   const Projection& projection) {
  const Vec2 from = projection.to_window(escape.before.position);
  const Vec2 to = projection.to_window(escape.after.position);
  float radius = 0;
  for (const auto& [pose, colour] :
       {std::pair{escape.before, palette::text}, {escape.after, palette::escape}}) {
    for (const Shape& shape : geometry.forms.at(escape.form)) {
      radius = std::max(radius, reach(shape) * projection.scale);
      for (const Vec2 corner : corners_of(shape))
        ui.canvas().PathLineTo(projection.to_window(pose.to_world(corner)));
      ui.canvas().PathStroke(colour, ImDrawFlags_Closed, ui.px(3));
    }
    ui.canvas().AddCircleFilled(projection.to_window(pose.position), ui.px(4), colour);
  }
  ui.canvas().AddLine(from, to, palette::text, ui.px(2));

  // Each label goes on its own side of the wall.
  const Vec2 away = (to - from) * (1 / std::max(length(to - from), 1e-3F));
  const auto label = [&](Vec2 at, float side, TextView text, Colour colour) {
    const Vec2 size{ui.text_width(text) + 2 * ui.gap(), ui.px(24)};
    const Vec2 reach_out = Vec2{radius, radius} + size * 0.5F + Vec2{ui.gap(), ui.gap()};
    const Rect box =
        Rect::around(at + Vec2{away.x * reach_out.x, away.y * reach_out.y} * side, size);
    ui.rounded(box, palette::card);
    ui.text(box, text, TextStyle::body, colour, Align::centre);
  };
  label(from, -1, Text("step {}: inside", escape.step - 1), palette::text);
  label(to, 1, Text("step {}: outside, {:.0f} ms later", escape.step, to_ms(escape.step_length)),
        palette::escape);
}

}  // namespace looplab
