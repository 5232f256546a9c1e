#include "engine/terrain/terrain.hpp"

#include <cmath>
#include <utility>

namespace looplab {
namespace {

/// None unless that cell is solid.
std::optional<std::pair<int, int>> solid_cell_at(const Terrain& terrain, Vec2 point) {
  const Grid& grid = terrain.grid;
  const Vec2 at = grid.to_cells(point) + Vec2{0.5F, 0.5F};
  const bool inside = at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(grid.columns) &&
                      at.y < static_cast<float>(grid.rows);
  if (!inside) return std::nullopt;
  const std::pair cell{static_cast<int>(at.x), static_cast<int>(at.y)};
  if (terrain.texel(cell.first, cell.second).amount < solid_amount) return std::nullopt;
  return cell;
}

}  // namespace

Texel Terrain::texel(int x, int y) const {
  if (!grid.whole().contains(x, y)) return {};
  constexpr int side = Grid::patch_side;
  return patches[grid.patches().index_at(x, y)]->texels[y % side * side + x % side];
}

std::optional<Team> Terrain::team_at(Vec2 point) const {
  const auto cell = solid_cell_at(*this, point);
  if (!cell) return std::nullopt;
  return texel(cell->first, cell->second).team == 0 ? Team::a : Team::b;
}

std::optional<float> Terrain::height_over(Vec2 point, float farthest) const {
  const auto cell = solid_cell_at(*this, point);
  if (!cell) return std::nullopt;
  auto [x, y] = *cell;
  const int last =
      y + static_cast<int>(std::min(farthest / grid.cell, static_cast<float>(grid.rows)));
  // Each row is a cache miss, so take long strides first.
  for (const int stride : {16, 4, 1}) {
    while (y + stride <= last && texel(x, y + stride).amount >= solid_amount) y += stride;
  }
  return grid.corner(x, y + 1).y;
}

}  // namespace looplab
