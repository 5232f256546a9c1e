#include "app/ui/world/body_overlay.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/tools/live_scene.hpp"
#include "app/ui/kit/strokes.hpp"

namespace looplab {
namespace {

/// More marks than this of one kind would only be a blur, and slow.
constexpr std::size_t most_marks = 2000;

template <class Items>
auto first_marks(const Items& items) {
  return std::span(items).first(std::min(items.size(), most_marks));
}

Vec2 unit(Vec2 v) { return v * (1 / std::max(length(v), 1e-6F)); }

void draw_spring(const Ui& ui, Vec2 from, Vec2 to, Colour colour, float scale) {
  constexpr int bends = 18;
  const Vec2 side = rotate(unit(to - from), {0, 1}) * (5 * scale);
  std::array<ImVec2, bends + 1> points{from};
  for (int i = 1; i <= bends; ++i) {
    const float swing = i == 1 || i >= bends - 1 ? 0.0F : i % 2 == 0 ? 1.0F : -1.0F;
    points.at(i) = from + (to - from) * (static_cast<float>(i) / bends) + side * swing;
  }
  stroke_path(ui.canvas(), points, colour, 1.5F * scale);
}

/// An arrow that points the way in which the motor moves its part, when it runs forward.
void draw_motor(const Ui& ui, const LiveScene& live, const JointSpec& joint, Vec2 at, Colour colour,
                float scale) {
  const BodySpec& body = *live.spec_of(joint.body);
  const BodySpec* base = live.spec_of(joint.base);
  const bool moves_base = base != nullptr && !is_axle_of(joint, body) &&
                          (body.type != BodyType::dynamic || is_axle_of(joint, *base));
  const float speed = joint.motor.value_or(JointMotor{}).speed;
  const float sign = (speed < 0) != moves_base ? -1 : 1;
  const float radius = 9 * scale;
  const float thickness = 1.5F * scale;
  ImDrawList& canvas = ui.canvas();
  if (speed == 0) {
    canvas.AddCircle(at, radius, colour, 20, thickness);
  } else if (joint.kind == JointKind::slider) {
    const Vec2 along = direction(-live.pose_of(joint.base)->angle - joint.direction) * sign;
    draw_arrow(canvas, at + along * (5 * scale), at + along * (22 * scale), colour, 2 * scale);
  } else {
    // Angles in the window run clockwise. The arc ends at the top, where a wheel leads the way.
    const float end = -90 * degree + sign * 12 * degree;
    canvas.PathArcTo(at, radius, end + sign * 260 * degree, end, 18);
    canvas.PathStroke(colour, 0, thickness);
    const Vec2 top = at + direction(end) * radius;
    draw_arrow(canvas, top, top + Vec2{-sign * 7 * scale, 0}, colour, 1.9F * scale);
  }
}

void draw_joint(const Ui& ui, const LiveScene& live, const JointSpec& joint,
                const Projection& projection, Colour colour, float scale) {
  const auto ends = live.ends_of(joint);
  if (!ends) return;
  ImDrawList& canvas = ui.canvas();
  const Vec2 at = projection.to_window((*ends)[0]);
  const Vec2 base = projection.to_window((*ends)[1]);
  const float size = 3.5F * scale;
  const float thickness = 1.5F * scale;
  if (!joint.rigid()) {
    if (joint.kind == JointKind::spring) draw_spring(ui, at, base, colour, scale);
    if (joint.kind == JointKind::rope) canvas.AddLine(at, base, colour, thickness);
    for (const Vec2 end : {at, base}) canvas.AddCircleFilled(end, size * 0.8F, colour, 10);
    return;
  }

  // An anchor outside its body hangs it on a rod.
  const std::vector<Shape>& shapes = live.spec_of(joint.body)->shapes;
  if (std::ranges::all_of(shapes, [&](const Shape& shape) {
        return distance_outside(shape, joint.anchor) > 0.05F;
      })) {
    canvas.AddLine(at, projection.to_window(live.pose_of(joint.body)->position), colour, thickness);
  }
  if (joint.kind == JointKind::slider) {
    const Vec2 along = direction(live.pose_of(joint.base)->angle + joint.direction);
    const float now = dot((*ends)[0] - (*ends)[1], along);
    const auto [low, high] =
        joint.limits.value_or(JointLimits{std::min(now, 0.0F) - 2, std::max(now, 0.0F) + 2});
    canvas.AddLine(projection.to_window((*ends)[1] + along * low),
                   projection.to_window((*ends)[1] + along * high), colour, thickness);
  }
  const int sides = joint.kind == JointKind::hinge ? 12 : 4;
  canvas.AddNgonFilled(at, size * (sides == 4 ? 1.4F : 1),
                       joint.kind == JointKind::weld ? colour : palette::stage, sides);
  canvas.AddNgon(at, size * (sides == 4 ? 1.4F : 1), colour, sides, thickness);
  if (joint.motor)
    draw_motor(ui, live, joint, at, colour,
               scale * std::clamp(projection.scale / ui.px(24), 1.1F, 1.8F));
}

}  // namespace

void draw_joints(const Ui& ui, const Picture& picture, const Projection& projection, float size) {
  const Scene& scene = *picture.snapshot->geometry->scene;
  for (const BodyView& body : first_marks(picture.snapshot->bodies)) {
    if (body.form >= scene.bodies.size() || scene.bodies[body.form].type == BodyType::fixed)
      continue;
    const Circle* circle = wheel_of(scene.bodies[body.form]);
    if (circle == nullptr || circle->radius * projection.scale < ui.px(8)) continue;
    const Pose pose = picture.pose_of(body);
    ui.canvas().AddLine(projection.to_window(pose.position),
                        projection.to_window(pose.to_world({circle->radius, 0})),
                        faded(palette::text, 0.55F));
  }
  if (scene.joints.empty()) return;
  const LiveScene live(picture);
  for (const JointSpec& joint : first_marks(scene.joints))
    draw_joint(ui, live, joint, projection, palette::accent, size * ui.scale());
}

void draw_selection(const Ui& ui, const LiveScene& live, const Projection& projection,
                    const Selection& selection) {
  if (const JointSpec* joint = find_joint(live.scene(), selection.joint))
    draw_joint(ui, live, *joint, projection, palette::warning, ui.scale());
  // Many outlines would cost more than the rest of the frame, so a crowd gets a dot on each body.
  constexpr std::size_t most_outlined = 100;
  for (const int id : selection.bodies) {
    const BodySpec* body = live.spec_of(id);
    if (body == nullptr) continue;
    const Pose pose = *live.pose_of(id);
    if (selection.bodies.size() > most_outlined) {
      ui.fill(Rect::around(projection.to_window(pose.position), {ui.px(4), ui.px(4)}),
              palette::warning);
      continue;
    }
    for (const Shape& shape : body->shapes) {
      for (const Vec2 corner : corners_of(shape))
        ui.canvas().PathLineTo(projection.to_window(pose.to_world(corner)));
      ui.canvas().PathStroke(palette::warning, ImDrawFlags_Closed, 2 * ui.scale());
    }
  }
}

void draw_handles(Ui& ui, const Handles& handles, const Projection& projection) {
  ImDrawList& canvas = ui.canvas();
  const Colour frame_ink = faded(palette::warning, 0.5F);
  if (handles.drawn_size != Vec2{}) {
    for (const Vec2 corner : make_box(handles.drawn_size).points)
      canvas.PathLineTo(projection.to_window(handles.frame.to_world(corner)));
    canvas.PathStroke(frame_ink, ImDrawFlags_Closed, ui.scale());
  }
  for (const Handle& handle : handles.all) {
    const Vec2 at = projection.to_window(handle.point);
    const Rect square = Rect::around(at, {ui.px(8), ui.px(8)});
    if (handle.kind == Handle::Kind::resize) {
      ui.fill(square, palette::warning);
      ui.fill(square.inset(ui.px(1.5F)), palette::stage);
    } else if (handle.kind == Handle::Kind::rotate) {
      canvas.AddLine(projection.to_window(handles.frame.to_world({0, handles.drawn_size.y / 2})),
                     at, frame_ink, ui.scale());
      canvas.AddCircleFilled(at, ui.px(5), palette::stage, 16);
      canvas.AddCircle(at, ui.px(5), palette::warning, 16, ui.px(2));
    } else if (handle.kind == Handle::Kind::corner) {
      canvas.AddCircleFilled(at, ui.px(4), palette::warning, 12);
    } else {
      canvas.AddCircle(at, ui.px(6), palette::warning, 16, ui.px(2));
    }
    if (ui.landmarks.wanted())
      ui.landmarks.place("handle", std::to_string(&handle - handles.all.data()), square);
  }
}

void draw_grid(const Ui& ui, const Bounds& bounds, const Projection& projection, float pitch_m) {
  while (pitch_m * projection.scale < ui.px(8)) pitch_m *= 2;
  const Vec2 low =
      bounds.clamp(projection.to_world({projection.viewport.min.x, projection.viewport.max.y}), 0);
  const Vec2 high =
      bounds.clamp(projection.to_world({projection.viewport.max.x, projection.viewport.min.y}), 0);
  const auto lines = [&](float from, float to, auto ends) {
    for (auto i = std::lround(std::ceil(from / pitch_m)); static_cast<float>(i) * pitch_m <= to;
         ++i) {
      const auto [a, b] = ends(static_cast<float>(i) * pitch_m);
      ui.fill({projection.to_window(a), projection.to_window(b) + Vec2{1, 1}},
              faded(palette::text, i % 2 == 0 ? 0.1F : 0.05F));
    }
  };
  lines(low.x, high.x, [&](float x) { return std::pair{Vec2{x, high.y}, Vec2{x, low.y}}; });
  lines(low.y, high.y, [&](float y) { return std::pair{Vec2{low.x, y}, Vec2{high.x, y}}; });
}

void MotionOverlay::extend_trails(const Snapshot& snapshot) {
  constexpr std::size_t most_trails = 200;
  constexpr std::size_t most_points = 45;
  if (std::exchange(epoch_, snapshot.epoch) != snapshot.epoch) trails_.clear();
  if (std::exchange(step_, snapshot.step) == snapshot.step) return;
  std::vector<Trail> next;
  for (const BodyView& body : snapshot.bodies) {
    if (body.velocity == Vec2{} || next.size() == most_trails) continue;
    const auto old = std::ranges::find(trails_, body.id, &Trail::body);
    Trail& trail = next.emplace_back(old != trails_.end() ? std::move(*old) : Trail{body.id});
    trail.points.push_back(body.pose.position);
    if (trail.points.size() > most_points) trail.points.pop_front();
  }
  trails_ = std::move(next);
}

void MotionOverlay::draw(const Ui& ui, const Picture& picture, const Projection& projection,
                         const Settings& settings) {
  const Snapshot& snapshot = *picture.snapshot;
  if (settings.show_trails) {
    extend_trails(snapshot);
  } else {
    trails_.clear();
  }
  for (const Trail& trail : trails_) {
    for (const Vec2 point : trail.points) ui.canvas().PathLineTo(projection.to_window(point));
    ui.canvas().PathStroke(faded(palette::text, 0.4F), 0, ui.scale());
  }
  if (settings.show_velocities) {
    for (const BodyView& body : first_marks(snapshot.bodies)) {
      const Vec2 from = picture.pose_of(body).position;
      draw_arrow(ui.canvas(), projection.to_window(from),
                 projection.to_window(from + body.velocity * 0.25F), palette::simulator,
                 1.5F * ui.scale());
    }
  }
  for (const auto& [point, normal] : first_marks(snapshot.contacts)) {
    const Vec2 at = projection.to_window(point);
    const Vec2 arm = Vec2{normal.x, -normal.y} * ui.px(6);
    ui.canvas().AddLine(at - arm, at + arm, palette::escape, ui.scale());
    ui.fill(Rect::around(at, {ui.px(4), ui.px(4)}), palette::escape);
  }
}

}  // namespace looplab
