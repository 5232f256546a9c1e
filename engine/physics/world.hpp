// A physics engine's world behind our own ids and values. Only its owning thread may use it. That
// is checked here, because a race detector cannot see into a packaged library.
#pragma once

#include <memory>
#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/body_id.hpp"
#include "engine/physics/body.hpp"
#include "engine/physics/engines.hpp"
#include "engine/physics/ground_edge.hpp"
#include "engine/physics/rules.hpp"
#include "engine/scene/scene.hpp"
#include "engine/time/time.hpp"

namespace looplab {

/// Box2D 2.4 moves no body farther than this in one step. EngineAbout has each engine's limits.
inline constexpr float longest_move_m = 2;
inline constexpr float longest_turn = std::numbers::pi_v<float> / 2;
/// Of shapes whose bounding boxes overlap. Box2D needs about 500 bytes for each.
inline constexpr int most_pairs = 4'000'000;

class World {
 public:
  /// Takes gravity and the solver's options from `scene`; it starts with no bodies and no walls.
  explicit World(const Scene& scene, Rules rules = Rules::current, EngineChoice engine = {});
  ~World();

  /// Makes the calling thread the owner. The last owner must have finished with the world.
  void bind_to_this_thread();

  /// Builds everything again in that engine, unless it is the one in use. Ids, poses, velocities,
  /// joints and the grip stay as they are. Contacts begin anew, and every body wakes.
  void use_engine(EngineChoice engine);
  EngineKind engine() const;
  Rules rules() const;

  /// Takes gravity and the solver's options again.
  void set_options(const Scene& scene);
  void set_walls(const Bounds& bounds);
  void set_continuous(bool on);
  /// Whether continuous collision is on, and the engine has it.
  bool continuous() const;
  /// Replaces one numbered part of the ground. Like the walls, it is no body.
  void set_ground(std::size_t part, std::span<const GroundEdge> edges, const Material& material);
  void wake_all();
  Vec2 gravity() const;

  BodyId create(const BodySpec& spec);
  // These eight ignore a body that is gone.
  /// Gives it the spec's type, shapes, material, layers and bullet flag. It moves on as it did.
  void rebuild(BodyId id, const BodySpec& spec);
  void destroy(BodyId id);
  void teleport(BodyId id, Pose pose);
  /// Like `teleport`, for a move that is part of the body's motion: `previous` stays.
  void glide(BodyId id, Pose pose);
  void set_previous(BodyId id, Pose pose);
  void set_velocity(BodyId id, Vec2 velocity, float spin);
  /// Brings a dynamic body to that velocity as a force would, so that its contacts and joints can
  /// hold it back before it moves. Until the next step, `find` gives the velocity that was asked
  /// for.
  void accelerate(BodyId id, Vec2 velocity, float spin);
  void scale_velocity(BodyId id, float factor);

  /// Scales the velocity of every dynamic body but the held one.
  void scale_free_velocities(float factor);

  /// Replaces any joint of that id. With `spec.base` 0, `base` is not used. A joint lasts only as
  /// long as both of its bodies.
  void create_joint(const JointSpec& spec, BodyId body, BodyId base);
  void destroy_joint(int id);
  /// None if it is gone.
  std::optional<JointState> joint_state(int id) const;
  /// Empty if the body is gone.
  std::vector<Tie> ties_of(BodyId id) const;
  double spring_energy() const;
  /// How far the worst joint has come apart, in metres. A spring has no such error.
  float largest_joint_error() const;

  /// Replaces `points` with all places where shapes touch, walls included.
  void find_contact_points(std::vector<ContactPoint>& points) const;
  /// Empty unless the body is dynamic. It uses the engine's contacts, so it needs a step first.
  std::vector<Touch> touches_of(BodyId id) const;

  /// Its weight, and what its contacts, its joints and the pointer gave it in the last step in
  /// which it was awake. Empty unless it is dynamic. After an edit it has only weight, until a
  /// step.
  std::vector<Force> forces_on(BodyId id) const;

  /// How deep the body is in any shape that it collides with, in metres; 0 if it is gone. It uses
  /// the engine's contacts, so it needs a step first. Box2D 3's are those from before that step.
  float deepest_overlap(BodyId id) const;

  /// How many shapes of solid bodies on the first layer `shape` would overlap at `pose`.
  int count_overlaps(const Shape& shape, Pose pose) const;

  /// Holds a dynamic body by a point in its own frame, and lets go of any other.
  void grab(BodyId id, Vec2 anchor);
  void pull_towards(Vec2 target);
  void release();
  /// No id when nothing is held.
  BodyId held() const;

  /// One step of the engine. `dt` must be more than 0.
  void solve(Seconds dt);
  /// Brings `bodies` up to date after `solve`.
  void read_back();

  /// Valid until a body is created or destroyed.
  std::span<const Body> bodies() const;
  /// Null if the body is gone.
  const Body* find(BodyId id) const;
  /// From the last `solve`. They are reported while the world is locked, so they wait here.
  std::span<const Contact> new_contacts() const;
  /// From the last `solve`: impacts that the restitution threshold kept from bouncing, other than
  /// those of a body that is settling under gravity.
  int unbounced_impacts() const;
  /// Whether any contact so far has had friction, or has bounced less than fully.
  bool has_had_lossy_contact() const;

  /// Whether the next `solve` would find more than `most_pairs`. It looks around every shape.
  bool has_too_many_pairs() const;
  int pairs_in_last_step() const;

 private:
  struct State;

  /// Throws `wrong_thread` unless the caller is the owner.
  State& owned() const;

  std::unique_ptr<State> state_;
};

}  // namespace looplab
