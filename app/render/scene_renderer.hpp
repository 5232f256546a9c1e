// Draws pictures with OpenGL. Main thread only, while the window's context lives.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "app/render/body_mesh.hpp"
#include "app/render/camera.hpp"
#include "app/render/shader.hpp"
#include "engine/terrain/terrain.hpp"

namespace looplab {

/// One view's foam as a texture, of which only changed patches are uploaded.
/// Main thread only, while the window's context lives.
class FoamLayer {
 public:
  FoamLayer();
  FoamLayer(const FoamLayer&) = delete;
  FoamLayer& operator=(const FoamLayer&) = delete;
  ~FoamLayer();

  /// Returns how many patches it uploaded.
  int draw(const Terrain& terrain, const Projection& projection, Vec2 window_size);

 private:
  int upload(const Terrain& terrain);

  Shader shader_{"foam"};
  unsigned texture_ = 0;
  unsigned no_vertices_ = 0;
  Grid grid_;
  std::vector<std::uint64_t> hashes_;  ///< of the patches in the texture
};

class SceneRenderer {
 public:
  SceneRenderer();
  SceneRenderer(const SceneRenderer&) = delete;
  SceneRenderer& operator=(const SceneRenderer&) = delete;
  ~SceneRenderer();

  /// Clears the whole window.
  void begin_frame(Vec2 window_size, float pixels_per_unit);

  void set_outline(float window_units) { outline_ = window_units; }
  /// Much cheaper on a software driver than ImGui's textured, blended rectangles.
  void fill(Rect rect, Colour colour);

  /// Fills the projection's viewport. All bodies are one draw call, and the foam another.
  void draw(const Picture& picture, const Projection& projection, bool ghost) {
    draw(picture, projection, ghost, projection.viewport);
  }
  /// Only that part of it.
  void draw(const Picture& picture, const Projection& projection, bool ghost, Rect part);

  int draw_calls() const { return draw_calls_; }
  /// Since the start.
  std::int64_t patches_uploaded() const { return patches_uploaded_; }

 private:
  void clip_to(Rect rect) const;
  BodyMesh mesh_;
  Shader shader_{"body"};
  std::deque<FoamLayer> foam_;  ///< one for each view of a frame, in the order of drawing
  std::size_t foam_views_ = 0;
  std::int64_t patches_uploaded_ = 0;
  unsigned layout_ = 0;
  unsigned vertex_buffer_ = 0;
  unsigned index_buffer_ = 0;
  float outline_ = 1.3F;
  Vec2 window_size_;
  float pixels_per_unit_ = 1;
  int draw_calls_ = 0;
};

}  // namespace looplab
