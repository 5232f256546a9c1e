// The foam as a job works on it: one plane of bytes for each property, so that loops vectorise.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/terrain/grid.hpp"

namespace looplab {

class Plane {
 public:
  Plane(const Grid& grid, std::uint8_t value)
      : columns_(grid.columns), cells_(columns_ * grid.rows, value) {}

  std::uint8_t* row(int y) { return &cells_[columns_ * y]; }
  const std::uint8_t* row(int y) const { return &cells_[columns_ * y]; }

 private:
  std::size_t columns_;
  std::vector<std::uint8_t> cells_;
};

struct Field {
  explicit Field(const Grid& shape) : grid(shape) {}

  Grid grid;
  Plane amount{grid, 0};
  Plane team{grid, 0};
  /// `amount` smoothed along its rows: the copy from which the columns read their neighbours.
  Plane half_smoothed{grid, 0};
  /// For the square between a cell and its three neighbours up and right: a bit for each solid
  /// corner, counter-clockwise from the cell. 0 if no edge crosses it.
  Plane edges{grid, 0};
  Plane normal_x{grid, 128};
  Plane normal_y{grid, 128};
};

}  // namespace looplab
