#include "app/render/scene_renderer.hpp"

#include <epoxy/gl.h>

#include <cstddef>

namespace looplab {
namespace {

void describe_attribute(GLuint location, GLint size, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, sizeof(BodyVertex),
                        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets this way
                        reinterpret_cast<const void*>(offset));
}

void clear(Colour colour) {
  glClearColor(channel(colour, 0), channel(colour, 1), channel(colour, 2), 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

template <class T>
void upload(GLenum target, std::span<const T> data) {
  glBufferData(target, static_cast<GLsizeiptr>(data.size_bytes()), data.data(), GL_STREAM_DRAW);
}

}  // namespace

SceneRenderer::SceneRenderer() {
  glGenVertexArrays(1, &layout_);
  glGenBuffers(1, &vertex_buffer_);
  glGenBuffers(1, &index_buffer_);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer_);
  describe_attribute(0, 2, GL_FLOAT, offsetof(BodyVertex, position));
  describe_attribute(1, 1, GL_FLOAT, offsetof(BodyVertex, depth));
  describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(BodyVertex, colour));
}

SceneRenderer::~SceneRenderer() {
  glDeleteBuffers(1, &index_buffer_);
  glDeleteBuffers(1, &vertex_buffer_);
  glDeleteVertexArrays(1, &layout_);
}

void SceneRenderer::begin_frame(Vec2 window_size, float pixels_per_unit) {
  window_size_ = window_size;
  pixels_per_unit_ = pixels_per_unit;
  draw_calls_ = 0;
  foam_views_ = 0;
  const Vec2 pixels = window_size * pixels_per_unit;
  glViewport(0, 0, static_cast<GLsizei>(pixels.x), static_cast<GLsizei>(pixels.y));
  glDisable(GL_SCISSOR_TEST);
  clear(palette::window);
}

void SceneRenderer::clip_to(Rect rect) const {
  const auto pixels = [this](float units) { return static_cast<int>(units * pixels_per_unit_); };
  glEnable(GL_SCISSOR_TEST);
  glScissor(pixels(rect.min.x), pixels(window_size_.y - rect.max.y), pixels(rect.width()),
            pixels(rect.height()));
}

void SceneRenderer::fill(Rect rect, Colour colour) {
  if (rect.width() <= 0 || rect.height() <= 0) return;
  clip_to(rect);
  clear(colour);
  ++draw_calls_;
}

void SceneRenderer::draw(const Picture& picture, const Projection& projection, bool ghost,
                         Rect part) {
  if (part.width() <= 0 || part.height() <= 0) return;
  fill(part, palette::stage);

  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  if (const Terrain* terrain = picture.snapshot->terrain.get()) {
    if (foam_views_ == foam_.size()) foam_.emplace_back();
    patches_uploaded_ += foam_[foam_views_++].draw(*terrain, projection, window_size_);
    ++draw_calls_;
  }

  mesh_.build(picture, projection, ghost);
  shader_.use();
  glUniform1f(shader_.uniform("outline_pixels"), outline_ * pixels_per_unit_);
  glUniform2f(shader_.uniform("window_size"), window_size_.x, window_size_.y);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
  upload(GL_ARRAY_BUFFER, mesh_.vertices());
  upload(GL_ELEMENT_ARRAY_BUFFER, mesh_.indices());

  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(mesh_.indices().size()), GL_UNSIGNED_INT,
                 nullptr);
  ++draw_calls_;
}

}  // namespace looplab
