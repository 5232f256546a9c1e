// The foam's field the plain way: one edit at a time, cell by cell, with no tiles and no care for
// speed. It is the reference for the tests and the baseline for the benchmark.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/terrain/stroke.hpp"
#include "engine/terrain/terrain.hpp"

namespace looplab::test {

class PlainFoam {
 public:
  explicit PlainFoam(const Grid& grid)
      : grid_(grid), cells_(static_cast<std::size_t>(grid.columns) * grid.rows), rows_(cells_) {}

  const Texel& at(int x, int y) const { return cells_[y * grid_.columns + x]; }

  void apply(const FoamEdit& edit) {
    const FoamStroke stroke(edit.tamed(), grid_);
    if (stroke.area.empty()) return;
    const Area inner = grid_.inner();
    each(stroke.area, cells_, [&](Texel& cell, int x, int y) {
      const int cover = level(stroke, stroke.radius, x, y);
      if (edit.tool == FoamTool::dig) cell.amount = byte(cell.amount - cover);
      if (edit.tool != FoamTool::spray) return;
      if (cover > 0 || (cell.amount < solid_amount && level(stroke, stroke.reach, x, y) > 0))
        cell.team = stroke.team;
      cell.amount = byte(cell.amount + cover);
    });
    each(stroke.area.grown(0, stroke.kernel_radius).within(inner), rows_,
         [&](Texel& cell, int x, int y) {
           cell.amount = filter(stroke, [&](int n) {
             return at(std::clamp(x + n, inner.left, inner.right - 1), y).amount;
           });
         });
    each(stroke.area, cells_, [&](Texel& cell, int x, int y) {
      const int smoothed = filter(stroke, [&](int n) {
        return rows_[std::clamp(y + n, inner.bottom, inner.top - 1) * grid_.columns + x].amount;
      });
      const int share = level(stroke, stroke.reach, x, y);
      cell.amount = byte((smoothed * share + cell.amount * (255 - share) + 127) / 255);
    });
  }

  void compute_normals() {
    each(grid_.inner(), cells_, [&](Texel& cell, int x, int y) {
      const auto dx = static_cast<float>(at(x - 4, y).amount - at(x + 4, y).amount);
      const auto dy = static_cast<float>(at(x, y - 4).amount - at(x, y + 4).amount);
      const float scale = 127 / std::sqrt(dx * dx + dy * dy + 64 * 64);
      cell.normal_x = byte(128 + static_cast<int>(dx * scale));
      cell.normal_y = byte(128 + static_cast<int>(dy * scale));
    });
  }

  int cells_unlike(const Terrain& terrain) const {
    int count = 0;
    for (int y = 0; y < grid_.rows; ++y) {
      for (int x = 0; x < grid_.columns; ++x) count += at(x, y) == terrain.texel(x, y) ? 0 : 1;
    }
    return count;
  }

 private:
  static std::uint8_t byte(int value) {
    return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
  }

  static int level(const FoamStroke& stroke, float radius, int x, int y) {
    return FoamStroke::falloff(stroke.distance2(static_cast<float>(x), static_cast<float>(y)),
                               radius);
  }

  template <class Tap>
  static std::uint8_t filter(const FoamStroke& stroke, Tap tap) {
    int sum = 128;
    for (int n = -stroke.kernel_radius; n <= stroke.kernel_radius; ++n)
      sum += stroke.weights[std::abs(n)] * tap(n);
    return byte(sum / 256);
  }

  template <class Visit>
  void each(Area area, std::vector<Texel>& cells, Visit visit) {
    for (int y = area.bottom; y < area.top; ++y) {
      for (int x = area.left; x < area.right; ++x) visit(cells[y * grid_.columns + x], x, y);
    }
  }

  Grid grid_;
  std::vector<Texel> cells_;
  std::vector<Texel> rows_;
};

}  // namespace looplab::test
