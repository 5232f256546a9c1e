// One version of the foam. Immutable, so any thread may read it; versions share what is unchanged.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/physics/ground_edge.hpp"
#include "engine/scene/foam_spec.hpp"
#include "engine/terrain/grid.hpp"

namespace looplab {

/// From this amount up, foam is solid.
inline constexpr int solid_amount = 128;

/// A cell, laid out for an RGBA texture.
struct Texel {
  std::uint8_t amount = 0;
  std::uint8_t team = 0;        ///< 0 for A, 255 for B
  std::uint8_t normal_x = 128;  ///< 128 is 0
  std::uint8_t normal_y = 128;

  friend bool operator==(Texel, Texel) = default;
};

struct Patch {
  std::array<Texel, std::size_t{Grid::patch_side} * Grid::patch_side> texels;
  std::uint64_t hash = 0;
};

using Outline = std::vector<GroundEdge>;

struct WorkedTile {
  Area area;
  int worker = 0;
};

struct Terrain {
  Grid grid;
  // One of each for each patch. A pointer changes only if what it points to does.
  std::vector<std::shared_ptr<const Patch>> patches;
  std::vector<std::shared_ptr<const Outline>> outlines;
  std::uint64_t hash = 0;
  /// Who computed the normals of the last job. The only part that may differ between runs.
  std::vector<WorkedTile> tiles;

  Texel texel(int x, int y) const;
  /// None outside solid foam.
  std::optional<Team> team_at(Vec2 point) const;
  /// The y of the surface of the foam that `point` is in, looking up by at most `farthest` metres.
  /// None outside solid foam.
  std::optional<float> height_over(Vec2 point, float farthest) const;
};

}  // namespace looplab
