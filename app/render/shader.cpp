#include "app/render/shader.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <array>
#include <string>

#include "app/platform/window.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"

namespace looplab {
namespace {

void attach(GLuint program, GLenum kind, const std::string& asset) {
  const std::string source = fmt::format("{}{}", shader_preamble(), find_asset(asset).value());
  const GLchar* text = source.data();
  const auto size = static_cast<GLint>(source.size());
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &text, &size);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // it lives as long as the program
}

}  // namespace

Shader::Shader(std::string_view name) : program_(glCreateProgram()) {
  attach(program_, GL_VERTEX_SHADER, fmt::format("shaders/{}.vert", name));
  attach(program_, GL_FRAGMENT_SHADER, fmt::format("shaders/{}.frag", name));
  glLinkProgram(program_);
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;

  std::array<char, 256> reason{};
  glGetProgramInfoLog(program_, reason.size(), nullptr, reason.data());
  glDeleteProgram(program_);
  throw Error(ErrorCode::no_window, std::string("the driver refused a shader: ") + reason.data());
}

Shader::~Shader() { glDeleteProgram(program_); }

void Shader::use() const { glUseProgram(program_); }

int Shader::uniform(const char* name) const { return glGetUniformLocation(program_, name); }

}  // namespace looplab
