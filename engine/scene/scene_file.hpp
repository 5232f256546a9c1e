// Reads scene files (docs/scenes.md). Nothing that it accepts can reach one of Box2D's asserts.
#pragma once

#include <memory>
#include <string>

#include "engine/scene/scene.hpp"

namespace looplab {

class Json;

inline constexpr std::string_view scene_format = "looplab-scene";

/// Throws `bad_file`, naming the place and the cause.
Scene read_scene(const Json& document);

/// A built-in name or a path. Throws `bad_file`.
std::shared_ptr<const Scene> load_scene(const std::string& name);

}  // namespace looplab
