// A rectangle in window units, y down. Layouts are made by cutting strips off one.
#pragma once

#include <algorithm>

#include "engine/core/vec2.hpp"

namespace looplab {

struct Rect {
  Vec2 min;
  Vec2 max;

  static Rect around(Vec2 centre, Vec2 size) {
    return {centre - size * 0.5F, centre + size * 0.5F};
  }

  float width() const { return max.x - min.x; }
  float height() const { return max.y - min.y; }
  Vec2 size() const { return max - min; }
  Vec2 centre() const { return (min + max) * 0.5F; }
  bool contains(Vec2 p) const { return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y; }

  Rect inset(float x, float y) const { return {min + Vec2{x, y}, max - Vec2{x, y}}; }
  Rect inset(float all) const { return inset(all, all); }

  // Each removes a strip and then a gap, and returns the strip.
  Rect cut_left(float size, float gap = 0) {
    const Rect strip{min, {std::min(min.x + size, max.x), max.y}};
    min.x = std::min(strip.max.x + gap, max.x);
    return strip;
  }
  Rect cut_right(float size, float gap = 0) {
    const Rect strip{{std::max(max.x - size, min.x), min.y}, max};
    max.x = std::max(strip.min.x - gap, min.x);
    return strip;
  }
  Rect cut_top(float size, float gap = 0) {
    const Rect strip{min, {max.x, std::min(min.y + size, max.y)}};
    min.y = std::min(strip.max.y + gap, max.y);
    return strip;
  }
  Rect cut_bottom(float size, float gap = 0) {
    const Rect strip{{min.x, std::max(max.y - size, min.y)}, max};
    max.y = std::max(strip.min.y - gap, min.y);
    return strip;
  }

  /// One of `count` equal columns, on whole units.
  Rect column(std::size_t index, std::size_t count, float gap = 0) const {
    const float pitch = (width() + gap) / static_cast<float>(count);
    const float left = min.x + pitch * static_cast<float>(index);
    return {{std::round(left), min.y}, {std::round(left + pitch - gap), max.y}};
  }
};

}  // namespace looplab
