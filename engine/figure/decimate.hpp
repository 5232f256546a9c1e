// Reduces a curve to what its pixels can show, without losing its spikes.
#pragma once

#include <cmath>
#include <cstddef>

#include "engine/core/vec2.hpp"

namespace looplab {

/// Of the points in each column one unit wide, passes the lowest and the highest to `keep`, in
/// their order. `point(i)` gives the i-th of `count`, from left to right.
template <class Source, class Keep>
void decimate(std::size_t count, Source point, Keep keep) {
  for (std::size_t i = 0; i < count;) {
    Vec2 low = point(i);
    Vec2 high = low;
    bool low_first = true;
    const float column = std::floor(low.x);
    for (++i; i < count; ++i) {
      const Vec2 next = point(i);
      if (std::floor(next.x) != column) break;
      if (next.y < low.y) {
        low = next;
        low_first = false;
      } else if (next.y > high.y) {
        high = next;
        low_first = true;
      }
    }
    keep(low_first ? low : high);
    if (low != high) keep(low_first ? high : low);
  }
}

/// For a path that may go any way: passes on its ends, and each point that is at least `gap` from
/// the last one passed.
template <class Source, class Keep>
void thin_out(std::size_t count, float gap, Source point, Keep keep) {
  Vec2 last;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 next = point(i);
    if (i > 0 && i + 1 < count && dot(next - last, next - last) < gap * gap) continue;
    keep(last = next);
  }
}

}  // namespace looplab
