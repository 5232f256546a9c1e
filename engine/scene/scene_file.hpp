// Reads and writes scene files (docs/scenes.md). Nothing that it accepts can reach one of Box2D's
// asserts.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "engine/scene/scene.hpp"

namespace looplab {

class Json;

inline constexpr std::string_view scene_format = "looplab-scene";
inline constexpr int scene_version = 4;

/// Throws `bad_file`, naming the place and the cause.
Scene read_scene(const Json& document);

/// One that stands within another document. Throws `bad_file`.
std::shared_ptr<const Scene> read_embedded_scene(const Json& object);

/// A built-in name or a path. Throws `bad_file`.
std::shared_ptr<const Scene> load_scene(const std::string& name);

/// What to load for a scene that a file in `folder` names. A path that was typed on Windows, with
/// backslashes, works on every system.
std::string scene_name_from(const std::string& name, const std::filesystem::path& folder);

/// The file that holds it. Reading that gives the same scene, and the same text again.
std::string scene_text(const Scene& scene);

/// The scene as it would load once saved. So an edit can reach the world only if a file could.
/// Throws `bad_value`, with the cause.
std::shared_ptr<const Scene> checked(const Scene& scene);

}  // namespace looplab
