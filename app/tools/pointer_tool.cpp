#include "app/tools/pointer_tool.hpp"

namespace looplab {

std::optional<Grab> pick(const Picture& picture, Vec2 point, float tolerance_m) {
  const Snapshot& snapshot = *picture.snapshot;
  std::optional<Grab> best;
  float nearest = tolerance_m;
  for (const BodyView& body : snapshot.bodies) {
    if (body.look == BodyLook::scenery) continue;
    const Vec2 local = picture.pose_of(body).to_local(point);
    for (const Shape& shape : snapshot.geometry->forms[body.form]) {
      // Of bodies that overlap, the last is drawn on top.
      const float distance = std::max(distance_outside(shape, local), 0.0F);
      if (distance > nearest) continue;
      nearest = distance;
      best = Grab{body.id, local, snapshot.epoch};
    }
  }
  return best;
}

bool PointerTool::aim(const Picture& picture, Vec2 point, float tolerance_m) {
  aimed_ = pick(picture, point, tolerance_m);
  return aimed_.has_value();
}

void PointerTool::update(const PointerInput& input, const Picture& picture,
                         const Projection& projection, Camera& camera,
                         std::vector<Command>& commands) {
  constexpr float tolerance_units = 6;  // the bodies are small, and they move
  constexpr float zoom_per_click = 1.2F;
  if (input.pinch)
    camera.pan_and_zoom(projection, input.pinch->shift, input.pinch->centre, input.pinch->spread);
  if (input.cancelled) {
    // A held body stays held until the fingers lift, by when it is at rest.
    if (gesture_ == Gesture::drag) gesture_ = Gesture::hold;
    if (gesture_ == Gesture::pan) gesture_ = Gesture::none;
    return;
  }
  if (gesture_ == Gesture::hold) {
    commands.emplace_back(Release{});
    gesture_ = Gesture::none;
  }
  const bool held = input.primary || input.secondary;
  const Vec2 point = projection.to_world(input.position);

  if (gesture_ == Gesture::pan) {
    camera.pan(projection, input.position - last_position_);
  } else if (gesture_ == Gesture::drag) {
    if (point != target_) commands.emplace_back(Drag{point});
    if (!held) commands.emplace_back(Release{});
  } else if (held) {
    if (!aimed_) aim(picture, point, tolerance_units / projection.scale);
    const auto grab = input.primary ? aimed_ : std::nullopt;
    if (grab) commands.insert(commands.end(), {*grab, Drag{point}});
    gesture_ = grab ? Gesture::drag : Gesture::pan;
  }
  if (!held) gesture_ = Gesture::none;
  if (held || !input.over_scene) aimed_.reset();
  if (input.over_scene && input.wheel != 0) {
    camera.zoom(projection, input.position, std::pow(zoom_per_click, input.wheel));
  }
  last_position_ = input.position;
  target_ = point;
}

}  // namespace looplab
