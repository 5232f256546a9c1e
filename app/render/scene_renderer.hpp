// Draws pictures with OpenGL. Main thread only, while the window's context lives.
#pragma once

#include "app/render/body_mesh.hpp"

namespace looplab {

class SceneRenderer {
 public:
  SceneRenderer();
  SceneRenderer(const SceneRenderer&) = delete;
  SceneRenderer& operator=(const SceneRenderer&) = delete;
  ~SceneRenderer();

  /// Clears the whole window.
  void begin_frame(Vec2 window_size, float pixels_per_unit);

  /// Much cheaper on a software driver than ImGui's textured, blended rectangles.
  void fill(Rect rect, Colour colour);

  /// Fills the projection's viewport, in one draw call.
  void draw(const Picture& picture, const Projection& projection, bool ghost);

  int draw_calls() const { return draw_calls_; }

 private:
  void clip_to(Rect rect) const;
  BodyMesh mesh_;
  unsigned program_ = 0;
  unsigned layout_ = 0;
  unsigned vertex_buffer_ = 0;
  unsigned index_buffer_ = 0;
  Vec2 window_size_;
  float pixels_per_unit_ = 1;
  int draw_calls_ = 0;
};

}  // namespace looplab
