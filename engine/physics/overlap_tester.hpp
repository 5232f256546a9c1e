// Whether two shapes overlap, outside any world. The Box2D of this build decides, so that a crowd
// is placed as it was in a recording. Private to engine/physics.
#pragma once

#include <memory>

#include "engine/scene/shape.hpp"

namespace looplab::physics {

class OverlapTester {
 public:
  struct Placed {
    std::size_t shape;  ///< as `add` gave it
    Vec2 position;
    Vec2 turn;  ///< the direction of its angle
  };

  OverlapTester();
  ~OverlapTester();

  std::size_t add(const Shape& shape);
  bool overlap(const Placed& a, const Placed& b) const;

 private:
  struct Shapes;

  std::unique_ptr<Shapes> shapes_;
};

}  // namespace looplab::physics
