// All that is needed to draw the world at one step. It crosses from the simulator to the main
// thread. Snapshots can be skipped, so events never ride in them.
#pragma once

#include <memory>
#include <vector>

#include "engine/loop/stamp.hpp"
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

/// One tick group, or NewlySpawned, over the whole run.
struct PhaseTotal {
  std::int64_t runs = 0;
  Duration time{};
};

struct SensorCount {
  std::size_t body = 0;  ///< in Scene::bodies
  std::int64_t entries = 0;
};

struct Snapshot : Stamped {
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
  // Only with `show_forces`, for the watched body.
  BodyId forced;
  std::vector<Force> forces;
};

}  // namespace looplab
