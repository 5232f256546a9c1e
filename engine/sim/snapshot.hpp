// All that is needed to draw the world at one step. It crosses from the simulator to the main
// thread. Snapshots can be skipped, so events never ride in them.
#pragma once

#include <memory>
#include <vector>

#include "engine/metrics/samples.hpp"
#include "engine/physics/world.hpp"
#include "engine/scene/scene.hpp"
#include "engine/sim/command.hpp"
#include "engine/terrain/terrain.hpp"

namespace looplab {

/// The shapes of each kind of body. Immutable, and shared by all snapshots of a scene.
struct Geometry {
  struct Name {
    std::uint16_t form;  ///< an actor's body has a form to itself
    std::string actor;
  };

  std::vector<std::vector<Shape>> forms;
  std::vector<Name> names;
  /// That of the first forms, which are its bodies in order.
  std::shared_ptr<const Scene> scene;
  InputSet bound;  ///< by that scene
  /// The point that a body of each form turns about, in its own frame.
  std::vector<Vec2> centres;
};

enum class BodyLook : std::uint8_t { untouched, touched, scenery };

struct BodyView {
  BodyId id;
  Pose previous;  ///< one step earlier
  Pose pose;
  std::uint16_t form = 0;  ///< in Geometry::forms
  BodyLook look = BodyLook::untouched;
  Vec2 velocity;
  float spin = 0;
  bool asleep = false;
  std::uint16_t teleports = 0;  ///< see Body
};

/// The pose at `share` of the way through a step, which may be past its end. The engines move a
/// body's `centre` along a line and turn the body about it, by any number of turns.
inline Pose pose_between(Pose from, Pose to, Vec2 centre, float share) {
  const float angle = to.angle + (to.angle - from.angle) * (share - 1);
  const auto between = [share](Vec2 a, Vec2 b) { return a + (b - a) * share; };
  // Most bodies need no sines and cosines.
  if (centre == Vec2{} || from.angle == to.angle)
    return {between(from.position, to.position), angle};
  return {between(from.to_world(centre), to.to_world(centre)) - rotate(centre, direction(angle)),
          angle};
}

/// What the loop knows about a snapshot, and the simulation does not.
struct Stamp {
  std::int64_t sequence = 0;
  Time published{};
  /// When this state took over from the one before, for smoothing. None if there is nothing to
  /// smooth.
  std::optional<Time> current_since;
  Time input_read{};  ///< the newest input that it can reflect
  bool paused = false;
  /// The moment that this state depicts: when its step fell due. None while paused.
  std::optional<Time> due;
  /// When work on it began: with its frame's input, or on a simulator thread with its step.
  Time work_began{};
  /// The longest that a recent step has taken from falling due to being published. A hand-off may
  /// skip the late step itself.
  Duration lateness{};
  std::uint32_t changes = 0;  ///< counts changes of settings, but for those that only draw
};

/// One tick group, or NewlySpawned, over the whole run.
struct PhaseTotal {
  std::int64_t runs = 0;
  Duration time{};
};

struct SensorCount {
  std::size_t body = 0;  ///< in Scene::bodies
  std::int64_t entries = 0;
};

struct Snapshot {
  Stamp stamp;
  std::uint32_t epoch = 0;  ///< counts resets
  std::int64_t step = 0;    ///< of the run, across resets
  Seconds simulated{};      ///< likewise
  Seconds step_length{};
  Census census;
  Bounds bounds;
  std::optional<Grab> grip;
  std::shared_ptr<const Geometry> geometry;
  std::vector<BodyView> bodies;
  std::vector<TickKind> ticks;
  std::array<PhaseTotal, tick_group_count + 1> phases{};
  std::shared_ptr<const Terrain> terrain;  ///< null without foam
  std::vector<ContactPoint> contacts;      ///< only with `show_contacts`
  EngineKind engine = EngineKind::box2d;
  std::vector<SensorCount> sensors;
  InputSet held;  ///< as the last step saw it
};

}  // namespace looplab
