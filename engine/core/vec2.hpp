// Points, directions and poses in the plane. The world uses metres and radians, with y up.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace looplab {

inline constexpr float degree = std::numbers::pi_v<float> / 180;

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }

inline float distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 run = to - from;
  const float share =
      dot(run, run) > 0 ? std::clamp(dot(point - from, run) / dot(run, run), 0.0F, 1.0F) : 0;
  return length(point - from - run * share);
}

/// The unit vector at `angle` from the x axis.
inline Vec2 direction(float angle) { return {std::cos(angle), std::sin(angle)}; }

/// Turns `v` by the angle of the unit vector `turn`.
constexpr Vec2 rotate(Vec2 v, Vec2 turn) {
  return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

struct Pose {
  Vec2 position;
  float angle = 0;

  Vec2 to_world(Vec2 local) const { return position + rotate(local, direction(angle)); }
  Vec2 to_local(Vec2 world) const { return rotate(world - position, direction(-angle)); }
  friend constexpr bool operator==(Pose, Pose) = default;
};

}  // namespace looplab
