// One world from its creation to the next reset, with what the sandbox knows about each body.
// Owned by the thread that steps.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "engine/core/random.hpp"
#include "engine/physics/rules.hpp"
#include "engine/physics/world.hpp"
#include "engine/sim/foam.hpp"
#include "engine/sim/snapshot.hpp"

namespace looplab {

/// What a world depends on besides its scene and settings.
struct WorldOptions {
  Rules rules = Rules::current;
  /// Asked before each stroke while a scene's foam is drawn, which can take minutes. If it says
  /// yes, the foam stays empty and the world refuses to step until it is made again.
  std::function<bool()> give_up;
};

class Arena {
 public:
  struct Role {
    std::uint16_t form = 0;
    BodyLook look = BodyLook::untouched;
    bool in_crowd = false;
  };

  /// Has the scene's own bodies, but no walls and no crowd yet.
  Arena(const Scene& scene, std::uint32_t seed, const WorldOptions& options = {},
        EngineChoice engine = {});

  /// The id of Scene::bodies[index].
  BodyId authored(std::size_t index) const { return authored_.at(index); }

  /// The body with that BodySpec::id, or null.
  const Body* find_authored(int id) const;

  /// For the bodies, joints, gravity and solver. The two scenes must have the same crowd.
  void edit(const Scene& before, const Scene& after);

  /// Makes that joint of the scene, in place of any of its id.
  void join(const JointSpec& joint);

  /// Asks for a kinematic body to be moved and turned by this much in the next physics step. It
  /// moves by velocity, so that it pushes what it meets, and stands still when nothing asks.
  void drive(BodyId id, Pose by);
  /// Puts a kinematic body there at once. Unlike a teleport, that is part of its motion in this
  /// step, and is smoothed.
  void glide(BodyId id, Pose pose);
  // Before the physics, after it, and after the last tick.
  void start_drives(Seconds dt);
  void stop_drives();
  void end_step(Seconds dt);

  /// Of a point of a body; 0 for the walls and the ground. A body that is driven or glides has no
  /// velocity between steps, so this gives the one that it moved at in the last.
  Vec2 velocity_at(BodyId id, Vec2 point) const;

  BodyId add(const BodySpec& spec, Role role);
  /// Takes a body out as if it had never been there.
  void withdraw(BodyId id);
  /// Takes a body out and counts it as escaped.
  void lose(BodyId id);

  /// Rebuilds the walls, and moves in any body that they would leave outside.
  void set_bounds(const Bounds& bounds);
  const Bounds& bounds() const { return bounds_; }

  Role& role(BodyId id) { return roles_[id.index]; }
  const Role& role(BodyId id) const { return roles_[id.index]; }

  World world;
  Census census;
  Random random;
  std::optional<Foam> foam;
  std::size_t first_ball_form;

 private:
  static Role role_of(const BodySpec& spec, std::size_t place);
  void change(BodyId id, const BodySpec& was, const BodySpec& spec);

  BodyIndex places_;
  Bounds bounds_;
  std::vector<BodyId> authored_;
  std::vector<std::pair<BodyId, Pose>> drives_;
  std::vector<Body> moving_;  ///< before each drive or glide of this step
  std::vector<Body> moved_;   ///< those of the last step, with the velocities that they moved at
  std::vector<Role> roles_;   ///< by BodyId::index
};

/// The forms that roles refer to: one for each of the scene's bodies, then one for each crowd
/// shape.
Geometry geometry_of(const Scene& scene);
/// Those of the emitters' balls come last.
std::size_t first_emitter_form(const Scene& scene);

}  // namespace looplab
