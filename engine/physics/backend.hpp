// What World needs from a physics engine. Each folder beside this file implements it for one.
// Private to engine/physics, and used only by the world's owner.
//
// World keeps the ids, checks every argument and remembers what was built. A back end knows a body
// by `at`, its place in the world's list.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/physics/contact_log.hpp"
#include "engine/physics/engines.hpp"
#include "engine/physics/ground_edge.hpp"
#include "engine/physics/rules.hpp"
#include "engine/scene/scene.hpp"

namespace looplab::physics {

// The four walls of a scene's bounds as shapes. Private to engine/physics.

/// A line with two sides, or an upright slab.
struct Wall {
  Vec2 from;
  Vec2 to;
  Vec2 slab_centre;
  Vec2 slab_half;  ///< 0 for a line

  bool is_line() const { return slab_half == Vec2{}; }
};

inline std::array<Wall, 4> walls_of(const Bounds& bounds) {
  const std::vector<Vec2> corners = make_box(bounds.size).points;
  std::array<Wall, 4> walls{};
  for (std::size_t i = 0; i < walls.size(); ++i) {
    Wall& wall = walls[i] = {corners[i], corners[(i + 1) % corners.size()]};
    if (bounds.wall == 0) continue;
    const Vec2 middle = (wall.from + wall.to) * 0.5F;
    const Vec2 outward = middle * (1 / length(middle));
    const float half_length = length(wall.to - wall.from) / 2 + bounds.wall;
    const float half_wall = bounds.wall / 2;
    wall.slab_centre = middle + outward * half_wall;
    wall.slab_half =
        wall.from.y == wall.to.y ? Vec2{half_length, half_wall} : Vec2{half_wall, half_length};
  }
  return walls;
}

struct SolverOptions {
  Vec2 gravity;
  int velocity_iterations = 8;
  int position_iterations = 3;
  bool sleep = true;
  bool continuous = true;
};

/// How hard the pointer pulls a body, at most.
inline constexpr float strongest_pull_m_s2 = 1000;
/// Where the pull is a spring, it is critically damped at this frequency.
inline constexpr float pull_hz = 5;

/// Every engine lets two shapes collide if each one's category has a bit of the other's mask. The
/// walls and the ground keep the engine's default, whose category has bit 0 and whose mask has all.
struct CollisionFilter {
  explicit CollisionFilter(const BodySpec& spec) {
    const auto layers = spec.sensor ? 0 : spec.layers.to_ulong() << 1;
    constexpr unsigned any_body = 1U << 15;
    category = static_cast<std::uint16_t>(layers | any_body);
    mask = static_cast<std::uint16_t>(layers | 1);
  }

  static constexpr std::uint16_t first_layer_bit = 2;

  std::uint16_t category;
  std::uint16_t mask;
};

/// What a joint gave its body in the last step.
struct JointImpulse {
  Vec2 linear;        ///< N·s
  float angular = 0;  ///< N·m·s; only its size
};

/// What a contact or the pointer gave a body in the last step in which it was awake.
struct PointImpulse {
  Vec2 point;
  Vec2 impulse;  ///< N·s
};

/// A back end may throw it out of a step. After that, its bodies can only be read.
struct TooManyPairs : std::exception {};

class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  virtual void set_options(const SolverOptions& options) = 0;
  // These two replace what was there.
  virtual void set_walls(std::span<const Wall> walls, const Material& material) = 0;
  virtual void set_ground(std::size_t part, std::span<const GroundEdge> edges,
                          const Material& material) = 0;

  /// Adds it to the end of the list. `body` has its id, and gets its mass and inertia.
  virtual void create(const BodySpec& spec, Body& body) = 0;
  /// Takes the type, shapes, material, layers and bullet flag, and keeps the pose and the joints.
  /// `body` gets its new mass and inertia.
  virtual void rebuild(std::size_t at, const BodySpec& spec, Body& body) = 0;
  /// It has no joints and is not held. The last body of the list takes its place.
  virtual void destroy(std::size_t at) = 0;
  virtual void teleport(std::size_t at, Pose pose) = 0;
  virtual void set_velocity(std::size_t at, Vec2 velocity, float spin) = 0;
  /// The same for every dynamic body that is awake, but one.
  virtual void set_velocities(std::span<const Body> bodies, BodyId except) = 0;
  /// See World::accelerate. The body is dynamic. Setting the velocity does for an engine that
  /// solves contacts and joints before it moves the bodies.
  virtual void accelerate(std::size_t at, Vec2 velocity, float spin) {
    set_velocity(at, velocity, spin);
  }
  virtual void wake_all() = 0;
  /// Whether it may fall asleep in the next step. Ignored if it already has.
  virtual void allow_sleep(std::size_t at, bool allowed) = 0;

  /// With no `base`, to the world. No other joint has its id.
  virtual void create_joint(const JointSpec& spec, std::size_t at,
                            std::optional<std::size_t> base) = 0;
  virtual void destroy_joint(int id) = 0;
  /// Before a step, for joints of which some were made out of place. None is a spring. An engine
  /// that would give their bodies speed in closing them must move the bodies here instead.
  virtual void close_joints(std::span<const int> /*ids*/) {}
  /// Not asked of a spring that is a plain force.
  virtual JointImpulse joint_impulse(int id) = 0;

  /// Nothing else is held, and the body is dynamic. `anchor` is in its own frame.
  virtual void grab(std::size_t at, Vec2 anchor) = 0;
  // These three are only called while a body is held.
  virtual void pull_towards(Vec2 target) = 0;
  virtual Vec2 pull_impulse() = 0;
  virtual void release() = 0;

  /// `bodies` are as they were before it. Adds each contact that begins to `log`.
  virtual void step(float seconds, std::span<const Body> bodies, ContactLog& log) = 0;
  /// Gives `body` its pose, centre, velocity, spin and sleep.
  virtual void read(std::size_t at, Body& body) = 0;
  /// The same for all, once after each step. It first copies each pose to `previous`.
  virtual void read_all(std::span<Body> bodies) = 0;

  virtual void add_contact_points(std::vector<ContactPoint>& points) = 0;
  /// The body is dynamic. Contacts that a teleport has ended are left out.
  virtual std::vector<Touch> touches_of(std::size_t at) = 0;
  /// The body is dynamic.
  virtual std::vector<PointImpulse> contact_impulses(std::size_t at) = 0;
  /// In the last step in which it was awake. Only an engine with sub-steps says; see ForceKind.
  virtual std::optional<Vec2> velocity_gained(std::size_t /*at*/) { return std::nullopt; }
  /// Whether one of its contacts pushed in the last step.
  virtual bool presses_on_something(std::size_t at) = 0;
  /// How deep it is in any other shape, in metres, as the shapes are drawn.
  virtual float deepest_overlap(std::size_t at) = 0;
  /// With the shapes of bodies on the first layer; walls, ground and sensors do not count.
  virtual int count_overlaps(const Shape& shape, Pose pose) = 0;
  /// See PairTally.
  virtual bool has_too_many_pairs() = 0;
  virtual int pairs_in_last_step() = 0;
};

std::unique_ptr<Backend> make_backend(EngineChoice engine, Rules rules);

// From box2d2 or box2d3, whichever was built.
const EngineAbout& about_box2d();
std::unique_ptr<Backend> make_box2d_backend(Rules rules, int threads);

const EngineAbout& about_chipmunk();
std::unique_ptr<Backend> make_chipmunk_backend(Rules rules);

/// Removes `list[at]` as `Backend::destroy` does.
template <class T>
void swap_out(std::vector<T>& list, std::size_t at) {
  if (at + 1 != list.size()) list[at] = std::move(list.back());
  list.pop_back();
}

}  // namespace looplab::physics
