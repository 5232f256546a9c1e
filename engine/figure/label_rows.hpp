// Finds a place for the label of each marker along the top of a plot, so that no two overlap.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "engine/core/rect.hpp"

namespace looplab {

class LabelRows {
 public:
  LabelRows(Rect area, float row_height, float gap) : area_(area), height_(row_height), gap_(gap) {
    free_until_.fill(area.max.x);
  }

  /// Beside the marker at `x`, in the highest row that has room. Markers must come from right to
  /// left. The rows keep to the upper half of the area.
  std::optional<Rect> place(float x, float width) {
    width = std::min(width, std::max(area_.max.x - x, x - area_.min.x) - gap_);
    const float left = x + gap_ + width <= area_.max.x ? x + gap_ : x - gap_ - width;
    for (std::size_t row = 0; row < free_until_.size(); ++row) {
      const float top = area_.min.y + height_ * static_cast<float>(row);
      if (row > 0 && top + height_ > area_.centre().y) break;
      if (left + width > free_until_[row]) continue;
      free_until_[row] = std::min(left, x) - gap_;
      return Rect{{left, top}, {left + width, top + height_}};
    }
    return std::nullopt;
  }

 private:
  Rect area_;
  float height_;
  float gap_;
  std::array<float, 8> free_until_{};
};

}  // namespace looplab
