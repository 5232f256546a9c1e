#include "app/render/scene_renderer.hpp"

#include <epoxy/gl.h>

#include <array>
#include <cstddef>

#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"

namespace looplab {
namespace {

void attach_shader(GLuint program, GLenum kind, std::string_view asset) {
  const std::string_view source = find_asset(asset).value();
  const GLchar* text = source.data();
  const auto size = static_cast<GLint>(source.size());
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &text, &size);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // it lives as long as the program
}

GLuint link_program() {
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, "shaders/body.vert");
  attach_shader(program, GL_FRAGMENT_SHADER, "shaders/body.frag");
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return program;

  std::array<char, 256> reason{};
  glGetProgramInfoLog(program, reason.size(), nullptr, reason.data());
  glDeleteProgram(program);
  throw Error(ErrorCode::no_window, std::string("the driver refused a shader: ") + reason.data());
}

void describe_attribute(GLuint location, GLint size, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, sizeof(BodyVertex),
                        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets this way
                        reinterpret_cast<const void*>(offset));
}

void clear(Colour colour) {
  const auto channel = [colour](int shift) {
    return static_cast<float>(colour >> shift & 0xFF) / 255;
  };
  glClearColor(channel(0), channel(8), channel(16), 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

template <class T>
void upload(GLenum target, std::span<const T> data) {
  glBufferData(target, static_cast<GLsizeiptr>(data.size_bytes()), data.data(), GL_STREAM_DRAW);
}

}  // namespace

SceneRenderer::SceneRenderer() : program_(link_program()) {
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
  glDeleteProgram(program_);
}

void SceneRenderer::begin_frame(Vec2 window_size, float pixels_per_unit) {
  window_size_ = window_size;
  pixels_per_unit_ = pixels_per_unit;
  draw_calls_ = 0;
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

void SceneRenderer::draw(const Picture& picture, const Projection& projection, bool ghost) {
  fill(projection.viewport, palette::stage);

  mesh_.build(picture, projection, ghost);
  glUseProgram(program_);
  glUniform2f(glGetUniformLocation(program_, "window_size"), window_size_.x, window_size_.y);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
  upload(GL_ARRAY_BUFFER, mesh_.vertices());
  upload(GL_ELEMENT_ARRAY_BUFFER, mesh_.indices());
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(mesh_.indices().size()), GL_UNSIGNED_INT,
                 nullptr);
  ++draw_calls_;
}

}  // namespace looplab
