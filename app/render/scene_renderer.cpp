#include "app/render/scene_renderer.hpp"

#include <epoxy/gl.h>

#include <array>
#include <cstddef>
#include <utility>

#include "app/render/palette.hpp"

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

FoamLayer::FoamLayer() {
  glGenVertexArrays(1, &no_vertices_);
  glGenTextures(1, &texture_);
  glBindTexture(GL_TEXTURE_2D, texture_);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
}

FoamLayer::~FoamLayer() {
  glDeleteTextures(1, &texture_);
  glDeleteVertexArrays(1, &no_vertices_);
}

int FoamLayer::upload(const Terrain& terrain) {
  if (std::exchange(grid_, terrain.grid) != terrain.grid) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, grid_.columns, grid_.rows, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
    hashes_.assign(terrain.patches.size(), 0);
  }
  int uploaded = 0;
  glPixelStorei(GL_UNPACK_ROW_LENGTH, Grid::patch_side);
  for (std::size_t i = 0; i < hashes_.size(); ++i) {
    const Patch& patch = *terrain.patches[i];
    if (std::exchange(hashes_[i], patch.hash) == patch.hash) continue;
    const Area area = grid_.patches()[i];
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.left, area.bottom, area.width(), area.height(), GL_RGBA,
                    GL_UNSIGNED_BYTE, patch.texels.data());
    ++uploaded;
  }
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  return uploaded;
}

int FoamLayer::draw(const Terrain& terrain, const Projection& projection, Vec2 window_size) {
  glBindTexture(GL_TEXTURE_2D, texture_);
  const int uploaded = upload(terrain);

  shader_.use();
  const auto set_corners = [this](const char* name, Vec2 a, Vec2 b) {
    glUniform4f(shader_.uniform(name), a.x, a.y, b.x, b.y);
  };
  const auto on_screen = [&](Vec2 world) {
    const Vec2 at = projection.to_window(world);
    return Vec2{2 * at.x / window_size.x - 1, 1 - 2 * at.y / window_size.y};
  };
  const auto in_field = [&](int x, int y) {
    return Vec2{static_cast<float>(x) / static_cast<float>(grid_.columns),
                static_cast<float>(y) / static_cast<float>(grid_.rows)};
  };
  std::array<float, 6> colours{};
  for (std::size_t i = 0; i < colours.size(); ++i)
    colours.at(i) = channel(palette::teams.at(i / 3), i % 3);
  glUniform3fv(shader_.uniform("team_colours"), 2, colours.data());
  glUniform1f(shader_.uniform("pixel_m"), 1 / projection.scale);

  const Area shown = grid_.inner().grown(-Grid::rim, -Grid::rim);  // what is within the walls
  const Vec2 low = grid_.corner(shown.left, shown.bottom);
  const Vec2 high = grid_.corner(shown.right, shown.top);
  set_corners("on_screen", on_screen(low), on_screen(high));
  set_corners("in_field", in_field(shown.left, shown.bottom), in_field(shown.right, shown.top));
  set_corners("in_world", low, high);
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  return uploaded;
}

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
