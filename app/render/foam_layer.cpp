#include "app/render/foam_layer.hpp"

#include <epoxy/gl.h>

#include <array>
#include <utility>

#include "app/render/palette.hpp"

namespace looplab {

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

}  // namespace looplab
