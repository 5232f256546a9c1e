// Everything that can be done to a simulation from outside. Plain values only.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "engine/core/body_id.hpp"
#include "engine/core/vec2.hpp"
#include "engine/scene/scene.hpp"

namespace looplab {

/// Brings the running world into line with these settings.
struct Configure {
  Settings settings;
};

/// Makes a new world, as the scene and the current settings describe it.
struct Reset {};

/// Ignored if the body is gone, or the world was reset since `epoch`.
struct Grab {
  BodyId body;
  Vec2 anchor;  ///< in the body's own frame
  std::uint32_t epoch = 0;
};

struct Drag {
  Vec2 target;
};

/// The body flies on at the speed it has.
struct Release {};

/// Like a reset, into another scene.
struct LoadScene {
  std::shared_ptr<const Scene> scene;
  Settings settings;
};

/// Changes all tick functions of that name. Ignored if there are none, or they cannot be so
/// changed.
struct SetTicks {
  std::string name;
  TickState state;
};

/// A brush stroke or a burst. It waits its turn, and shows once it is adopted. Ignored without
/// foam.
struct EditFoam {
  std::vector<FoamEdit> edits;
};

/// The world takes on the foam as it is after that many edits. Only the loop itself gives this.
struct AdoptFoam {
  std::int64_t edits = 0;
};

/// The running world takes on what differs in this version of its scene, and keeps the rest.
struct EditScene {
  std::shared_ptr<const Scene> scene;
  bool foam_is_drawn = false;  ///< its new strokes have already come as EditFoam
};

struct InputChange {
  Input input = 0;
  std::uint8_t percent = 0;  ///< 0 is released, and 100 fully pressed
  friend bool operator==(InputChange, InputChange) = default;
};

/// What one frame has read of the player's input: each change since the last reading, in order.
struct ReadInput {
  static constexpr std::size_t most_changes = 4096;

  std::vector<InputChange> changes;
};

using Command = std::variant<Configure, Reset, Grab, Drag, Release, LoadScene, SetTicks, EditFoam,
                             AdoptFoam, EditScene, ReadInput>;

/// The settings that hold after it, if it changes them.
inline const Settings* settings_in(const Command& command) {
  if (const auto* change = std::get_if<Configure>(&command)) return &change->settings;
  const auto* load = std::get_if<LoadScene>(&command);
  return load != nullptr ? &load->settings : nullptr;
}

}  // namespace looplab
