// Pan and zoom, and the mapping between the world and the window that follows from them.
#pragma once

#include <optional>

#include "engine/core/rect.hpp"
#include "engine/scene/scene.hpp"

namespace looplab {

struct Projection {
  Rect viewport;
  Vec2 origin;      ///< where the world's origin appears
  float scale = 1;  ///< window units a metre
  bool of_shot = false;

  Vec2 to_window(Vec2 world) const { return origin + Vec2{world.x, -world.y} * scale; }
  Vec2 to_world(Vec2 window) const {
    return Vec2{window.x - origin.x, origin.y - window.y} * (1 / scale);
  }
};

/// What a scene's own camera asks for.
struct Shot {
  Vec2 centre;
  float height_m = 0;
};

/// Relative to the view that fits the bounds, so it follows a box that grows or a resized window.
/// A shot has a pan and a zoom of its own, so that playing a scene leaves the view for editing it.
class Camera {
 public:
  /// It follows `shot` until the user pans.
  Projection project(const Bounds& bounds, Rect viewport, std::optional<Shot> shot = {}) const {
    if (focused_) shot.reset();
    const Adjustment& user = shot ? of_shot_ : of_bounds_;
    // Room to see an escaped body fly out.
    const float margin = 0.07F * std::min(viewport.width(), viewport.height());
    const Vec2 room = viewport.inset(margin).size();
    const Vec2 size = bounds.outer_half() * 2;
    const float usual =
        shot ? viewport.height() / shot->height_m : std::min(room.x / size.x, room.y / size.y);
    const float scale = std::max(usual, 1e-3F) * user.zoom;

    Vec2 centre = bounds.clamp(user.centre.value_or(Vec2{}), -bounds.wall);
    if (shot && !user.centre) {  // it stops at the walls
      const Vec2 slack = (size - viewport.inset(margin / 2).size() * (1 / scale)) * 0.5F;
      const auto within = [](float at, float most) {
        return most > 0 ? std::clamp(at, -most, most) : 0;
      };
      centre = {within(shot->centre.x, slack.x), within(shot->centre.y, slack.y)};
    }
    return {viewport, viewport.centre() - Vec2{centre.x, -centre.y} * scale, scale,
            shot.has_value()};
  }

  /// Moves the scene by `shift` window units.
  void pan(const Projection& now, Vec2 shift) {
    if (shift != Vec2{}) adjustment_of(now).centre = now.to_world(now.viewport.centre() - shift);
  }

  /// What is under `pivot` stays there, unless the view is following a shot.
  void zoom(const Projection& now, Vec2 pivot, float factor) {
    Adjustment& user = adjustment_of(now);
    const float next = std::clamp(user.zoom * factor, now.of_shot ? 0.1F : 0.5F, 100.0F);
    const Vec2 fixed = now.to_world(pivot);
    if (user.centre || !now.of_shot)
      user.centre = fixed + (now.to_world(now.viewport.centre()) - fixed) * (user.zoom / next);
    user.zoom = next;
  }

  /// A pan and a zoom at once. `pivot` is where the pan has taken it.
  void pan_and_zoom(Projection now, Vec2 shift, Vec2 pivot, float factor) {
    pan(now, shift);
    now.origin = now.origin + shift;
    if (factor != 1) zoom(now, pivot, factor);
  }

  /// Fills most of the viewport with that box of the world.
  void show(const Projection& now, Rect box) {
    const Vec2 room = now.viewport.size() * 0.6F;
    zoom(now, {}, std::min(room.x / box.width(), room.y / box.height()) / now.scale);
    adjustment_of(now).centre = box.centre();
  }

  /// Until `fit`, whatever the shot.
  void focus(Vec2 centre, float zoom) {
    of_bounds_ = {centre, std::clamp(zoom, 1.0F, 100.0F)};
    focused_ = true;
  }

  void fit() { *this = {}; }
  void follow_again() { of_shot_.centre.reset(); }
  bool fits() const { return of_bounds_.is_none() && of_shot_.is_none(); }

 private:
  struct Adjustment {
    std::optional<Vec2> centre;
    float zoom = 1;

    bool is_none() const { return zoom == 1 && centre.value_or(Vec2{}) == Vec2{}; }
  };

  Adjustment& adjustment_of(const Projection& now) { return now.of_shot ? of_shot_ : of_bounds_; }

  Adjustment of_bounds_;
  Adjustment of_shot_;
  bool focused_ = false;
};

}  // namespace looplab
