// The four walls of a scene's bounds as shapes. Private to engine/physics.
#pragma once

#include <array>

#include "engine/scene/scene.hpp"

namespace looplab::physics {

/// A line with two sides, or an upright slab.
struct Wall {
  Vec2 from;
  Vec2 to;
  Vec2 slab_centre;
  Vec2 slab_half;  ///< 0 for a line

  bool is_line() const { return slab_half == Vec2{}; }
};

inline std::array<Wall, 4> walls_of(const Bounds& bounds) {
  const std::vector<Vec2> corners = make_box(bounds.size).points;
  std::array<Wall, 4> walls{};
  for (std::size_t i = 0; i < walls.size(); ++i) {
    Wall& wall = walls[i] = {corners[i], corners[(i + 1) % corners.size()]};
    if (bounds.wall == 0) continue;
    const Vec2 middle = (wall.from + wall.to) * 0.5F;
    const Vec2 outward = middle * (1 / length(middle));
    const float half_length = length(wall.to - wall.from) / 2 + bounds.wall;
    const float half_wall = bounds.wall / 2;
    wall.slab_centre = middle + outward * half_wall;
    wall.slab_half =
        wall.from.y == wall.to.y ? Vec2{half_length, half_wall} : Vec2{half_wall, half_length};
  }
  return walls;
}

}  // namespace looplab::physics
