// Pan and zoom, and the mapping between the world and the window that follows from them.
#pragma once

#include "app/render/rect.hpp"
#include "engine/scene/scene.hpp"

namespace looplab {

struct Projection {
  Rect viewport;
  Vec2 origin;      ///< where the world's origin appears
  float scale = 1;  ///< window units a metre

  Vec2 to_window(Vec2 world) const { return origin + Vec2{world.x, -world.y} * scale; }
  Vec2 to_world(Vec2 window) const {
    return Vec2{window.x - origin.x, origin.y - window.y} * (1 / scale);
  }
};

/// Relative to the view that fits the bounds, so it follows a box that grows or a resized window.
class Camera {
 public:
  Projection project(const Bounds& bounds, Rect viewport) const {
    // Room to see an escaped body fly out.
    const float margin = 0.07F * std::min(viewport.width(), viewport.height());
    const Vec2 room = viewport.inset(margin).size();
    const Vec2 size = bounds.outer_half() * 2;
    const float scale = std::max(std::min(room.x / size.x, room.y / size.y), 1e-3F) * zoom_;
    const Vec2 centre = bounds.clamp(centre_, -bounds.wall);
    return {viewport, viewport.centre() - Vec2{centre.x, -centre.y} * scale, scale};
  }

  /// Moves the scene by `shift` window units.
  void pan(const Projection& now, Vec2 shift) {
    centre_ = now.to_world(now.viewport.centre() - shift);
  }

  /// What is under `pivot` stays there.
  void zoom(const Projection& now, Vec2 pivot, float factor) {
    const float next = std::clamp(zoom_ * factor, 0.5F, 100.0F);
    const Vec2 fixed = now.to_world(pivot);
    centre_ = fixed + (now.to_world(now.viewport.centre()) - fixed) * (zoom_ / next);
    zoom_ = next;
  }

  void focus(Vec2 centre, float zoom) {
    centre_ = centre;
    zoom_ = std::clamp(zoom, 1.0F, 100.0F);
  }

  void fit() { *this = {}; }
  bool fits() const { return zoom_ == 1 && centre_ == Vec2{}; }

 private:
  Vec2 centre_;
  float zoom_ = 1;
};

}  // namespace looplab
