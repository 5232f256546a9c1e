// An OpenGL program. Main thread only, while the window's context lives.
#pragma once

#include <string_view>

namespace looplab {

class Shader {
 public:
  /// From assets/shaders/NAME.vert and NAME.frag. Throws `no_window`.
  explicit Shader(std::string_view name);
  Shader(const Shader&) = delete;
  Shader& operator=(const Shader&) = delete;
  ~Shader();

  void use() const;
  int uniform(const char* name) const;

 private:
  unsigned program_;
};

}  // namespace looplab
