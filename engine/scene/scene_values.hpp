// Reading single values of a scene file. Private to engine/scene.
#pragma once

#include "engine/core/json.hpp"
#include "engine/scene/scene.hpp"

namespace looplab {

inline constexpr double largest_m = 2000;
inline constexpr double fastest = 1000;

inline float read_float(const Json& value, double low, double high) {
  return static_cast<float>(value.number(low, high));
}

inline Vec2 read_pair(const Json& value, double low, double high) {
  const auto pair = value.items(2, 2);
  return {read_float(pair[0], low, high), read_float(pair[1], low, high)};
}

// Each of these leaves `out` at its default when the key is absent.
inline void read(const Json& object, std::string_view key, float& out, double low, double high) {
  if (const Json* value = object.find(key)) out = read_float(*value, low, high);
}
inline void read(const Json& object, std::string_view key, int& out, int low, int high) {
  if (const Json* value = object.find(key)) out = value->integer(low, high);
}
inline void read(const Json& object, std::string_view key, Vec2& out, double limit) {
  if (const Json* value = object.find(key)) out = read_pair(*value, -limit, limit);
}
inline void read(const Json& object, std::string_view key, bool& out) {
  if (const Json* value = object.find(key)) out = value->boolean();
}
inline void read(const Json& object, std::string_view key, std::string& out) {
  if (const Json* value = object.find(key)) out = value->string();
}

/// The scene's bodies must have been read.
std::vector<ActorSpec> read_actors(const Json& list, const Scene& scene);

}  // namespace looplab
