// One view's foam as a texture, of which only changed patches are uploaded.
// Main thread only, while the window's context lives.
#pragma once

#include <cstdint>
#include <vector>

#include "app/render/camera.hpp"
#include "app/render/shader.hpp"
#include "engine/terrain/terrain.hpp"

namespace looplab {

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

}  // namespace looplab
