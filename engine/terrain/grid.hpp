// Where the foam's cells lie. Cell (0, 0) is at the bottom left.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "engine/core/vec2.hpp"

namespace looplab {

/// The cells from `left` and `bottom` up to, but without, `right` and `top`.
struct Area {
  int left = 0;
  int bottom = 0;
  int right = 0;
  int top = 0;

  int width() const { return right - left; }
  int height() const { return top - bottom; }
  bool empty() const { return width() <= 0 || height() <= 0; }
  bool contains(int x, int y) const { return x >= left && x < right && y >= bottom && y < top; }
  Area grown(int x, int y) const { return {left - x, bottom - y, right + x, top + y}; }
  Area within(Area other) const {
    return {std::max(left, other.left), std::max(bottom, other.bottom),
            std::min(right, other.right), std::min(top, other.top)};
  }
};

/// A grid cut into squares, numbered row by row. Those at the right and the top are cut short.
struct Tiling {
  Area whole;
  int side = 1;

  int across() const { return (whole.right + side - 1) / side; }
  std::size_t count() const {
    return static_cast<std::size_t>(across()) * ((whole.top + side - 1) / side);
  }
  std::size_t index_at(int x, int y) const { return y / side * across() + x / side; }
  Area operator[](std::size_t index) const {
    const int left = static_cast<int>(index) % across() * side;
    const int bottom = static_cast<int>(index) / across() * side;
    return Area{left, bottom, left + side, bottom + side}.within(whole);
  }

  /// Calls `visit` with the index of each square that `area`, which is within the grid, touches.
  template <class Visit>
  void touching(Area area, Visit visit) const {
    if (area.empty()) return;
    for (int y = area.bottom / side * side; y < area.top; y += side) {
      for (int x = area.left / side * side; x < area.right; x += side) visit(index_at(x, y));
    }
  }
};

struct Grid {
  /// A ring of this many cells stays empty, so every outline closes. A normal looks this far.
  static constexpr int rim = 4;
  /// Results are stored, uploaded and given colliders in patches of this many cells a side. Unlike
  /// the tiles that share out the work it never changes, so the tile size cannot change a result.
  static constexpr int patch_side = 128;

  /// Foam goes on a little behind the walls, so that it has no edge along them.
  static Grid covering(Vec2 size, float cell) {
    const auto cells = [cell](float side) {
      return static_cast<int>(std::ceil(side / cell)) + 4 * rim;
    };
    return {cells(size.x), cells(size.y), cell};
  }

  int columns = 0;
  int rows = 0;
  float cell = 1;  ///< metres

  Area whole() const { return {0, 0, columns, rows}; }
  Area inner() const { return whole().grown(-rim, -rim); }
  Tiling patches() const { return {whole(), patch_side}; }
  // In cell units, a cell's centre is at whole numbers.
  Vec2 to_cells(Vec2 world) const { return world * (1 / cell) + middle(); }
  Vec2 to_world(Vec2 cells) const { return (cells - middle()) * cell; }
  Vec2 middle() const {
    return Vec2{static_cast<float>(columns - 1), static_cast<float>(rows - 1)} * 0.5F;
  }
  /// The bottom left corner of a cell.
  Vec2 corner(int x, int y) const {
    return to_world({static_cast<float>(x) - 0.5F, static_cast<float>(y) - 0.5F});
  }

  friend bool operator==(const Grid&, const Grid&) = default;
};

}  // namespace looplab
