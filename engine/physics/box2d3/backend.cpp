// The back end for Box2D 3.1. Debian does not package it, so the project's scripts never build this
// folder; docs/engines.md says how to test it.
#include "engine/physics/backend.hpp"

#include <memory_resource>
#include <mutex>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/physics/box2d3/joints.hpp"
#include "engine/physics/box2d3/queries.hpp"
#include "engine/physics/box2d3/tasks.hpp"
#include "engine/physics/sleep.hpp"

namespace looplab::physics {
namespace box2d {
namespace {

constexpr float top_speed_m_s = 400;  // its default

/// All worlds of a process live in one array, and Box2D takes a place in it without a lock.
class OwnedWorld {
 public:
  explicit OwnedWorld(Tasks& tasks) {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.maximumLinearSpeed = top_speed_m_s;
    definition.contactHertz = stiffest_hz;
    tasks.hook_into(definition);
    const std::scoped_lock lock(array_mutex());
    id = b2CreateWorld(&definition);
    if (id.index1 == 0) throw Error(ErrorCode::bad_value, "Box2D 3 has no room for another world");
  }
  OwnedWorld(const OwnedWorld&) = delete;
  OwnedWorld& operator=(const OwnedWorld&) = delete;
  ~OwnedWorld() {
    const std::scoped_lock lock(array_mutex());
    b2DestroyWorld(id);
  }

  b2WorldId id{};

 private:
  static std::mutex& array_mutex() {
    static std::mutex mutex;
    return mutex;
  }
};

/// Box2D 3 keeps only the direction of a body, so its angle is summed here. `expected` is roughly
/// how far it has turned, which decides the whole turns.
void follow_rotation(Solid& solid, b2Rot now, float expected) {
  const b2Rot was = std::exchange(solid.rotation, now);
  const double sine = double{was.c} * now.s - double{was.s} * now.c;
  const double cosine = double{was.c} * now.c + double{was.s} * now.s;
  if (expected == 0 && cosine > 0.8) {
    // Nearly every turn is this small, and an arc tangent for each would cost 3% of a step.
    const double t = sine / (1 + cosine);  // the tangent of half the turn
    double series = 0;
    for (const double term : {-1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1.0})
      series = series * (t * t) + term;
    solid.angle += 2 * t * series;
    return;
  }
  const double about = solid.angle + expected;
  solid.angle = about + std::remainder(std::atan2(now.s, now.c) - about, 2 * std::numbers::pi);
}

void copy_velocity(const Solid& solid, Body& to) {
  to.velocity = from_box2d(b2Body_GetLinearVelocity(solid.native));
  to.spin = b2Body_GetAngularVelocity(solid.native);
}

void copy_pose(const Solid& solid, const b2Transform& place, Body& to) {
  to.pose = {from_box2d(place.p), static_cast<float>(solid.angle)};
  to.centre = from_box2d(b2TransformPoint(place, to_box2d(solid.local_centre)));
}

class Box2d3Backend final : public Backend {
 public:
  explicit Box2d3Backend(int threads) : tasks_(threads), world_(tasks_) { renew(hand_, {}); }

  void set_options(const SolverOptions& options) override {
    // Each sub-step passes over the constraints twice: once to solve, and once to relax.
    sub_steps_ = (options.velocity_iterations + 1) / 2;
    b2World_SetGravity(world_.id, to_box2d(options.gravity));
    b2World_EnableSleeping(world_.id, options.sleep);
    b2World_EnableContinuous(world_.id, options.continuous);
  }

  void set_walls(std::span<const Wall> walls, const Material& material) override {
    const b2ShapeDef definition = renew(walls_, material);
    for (const Wall& wall : walls) {
      if (wall.is_line()) {
        const b2Segment line{to_box2d(wall.from), to_box2d(wall.to)};
        b2CreateSegmentShape(walls_.native, &definition, &line);
      } else {
        const b2Polygon slab = b2MakeOffsetBox(wall.slab_half.x, wall.slab_half.y,
                                               to_box2d(wall.slab_centre), b2Rot_identity);
        b2CreatePolygonShape(walls_.native, &definition, &slab);
      }
    }
  }

  void set_ground(std::size_t part, std::span<const GroundEdge> edges,
                  const Material& material) override {
    Solid& solid = ground_[part];
    const b2ShapeDef surface = renew(solid, material);
    for (const GroundEdge& edge : edges) {
      // An open chain of four points is one edge, with its neighbours.
      const std::array points{to_box2d(edge.before), to_box2d(edge.from), to_box2d(edge.to),
                              to_box2d(edge.after)};
      b2ChainDef chain = b2DefaultChainDef();
      chain.userData = &solid;
      chain.points = points.data();
      chain.count = points.size();
      chain.materials = &surface.material;
      chain.materialCount = 1;
      b2CreateChain(solid.native, &chain);
    }
  }

  void create(const BodySpec& spec, Body& body) override {
    Solid& solid = *solids_.emplace_back(allocator_.new_object<Solid>());
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = to_box2d(spec.type);
    definition.position = to_box2d(spec.pose.position);
    definition.rotation = rotation_of(spec.pose.angle);
    definition.sleepThreshold = sleep_speed_m_s;
    // Its own limit, an eighth of a turn in a step, would slow the crowd of the contact scene.
    definition.allowFastRotation = true;
    definition.userData = &solid;
    solid = {.native = b2CreateBody(world_.id, &definition),
             .id = body.id,
             .at = solids_.size() - 1,
             .rotation = definition.rotation,
             .angle = spec.pose.angle};
    add_shapes(solid, spec, body);
    set_velocity(solid.at, spec.velocity, spec.spin);
  }

  void rebuild(std::size_t at, const BodySpec& spec, Body& body) override {
    Solid& solid = *solids_[at];
    for (const b2ShapeId shape : shapes_of(solid)) b2DestroyShape(shape, false);
    b2Body_SetType(solid.native, to_box2d(spec.type));
    add_shapes(solid, spec, body);
  }

  void destroy(std::size_t at) override {
    b2DestroyBody(solids_[at]->native);
    solids_.back()->at = at;
    allocator_.delete_object(solids_[at]);
    swap_out(solids_, at);
  }

  void teleport(std::size_t at, Pose pose) override {
    Solid& solid = *solids_[at];
    solid.angle = pose.angle;
    solid.rotation = rotation_of(pose.angle);
    b2Body_SetTransform(solid.native, to_box2d(pose.position), solid.rotation);
    b2Body_SetAwake(solid.native, true);
    teleported_ = true;
  }

  void set_velocity(std::size_t at, Vec2 velocity, float spin) override {
    b2Body_SetLinearVelocity(solids_[at]->native, to_box2d(velocity));
    b2Body_SetAngularVelocity(solids_[at]->native, spin);
  }

  void set_velocities(std::span<const Body> bodies, BodyId except) override {
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      const Body& body = bodies[at];
      if (body.dynamic() && !body.asleep && body.id != except)
        set_velocity(at, body.velocity, body.spin);
    }
  }

  void wake_all() override {
    for (const Solid* solid : solids_) b2Body_SetAwake(solid->native, true);
  }

  void allow_sleep(std::size_t at, bool allowed) override {
    Solid& solid = *solids_[at];
    if (allowed == solid.may_sleep || !b2Body_IsAwake(solid.native)) return;
    solid.may_sleep = allowed;
    b2Body_EnableSleep(solid.native, allowed);
  }

  void create_joint(const JointSpec& spec, std::size_t at,
                    std::optional<std::size_t> base) override {
    joints_.create(world_.id, spec, *solids_[at], base ? *solids_[*base] : hand_);
  }

  void destroy_joint(int id) override { joints_.destroy(id); }
  void close_joints(std::span<const int> ids) override {
    Tasks on_this_thread(1);
    const OwnedWorld scratch(on_this_thread);
    for (const auto& [at, pose] : joints_.closed_poses(scratch.id, ids)) teleport(at, pose);
  }
  JointImpulse joint_impulse(int id) override {
    const b2JointId joint = joints_.native(id);
    return {from_box2d(b2Joint_GetConstraintForce(joint)) * seconds_,
            std::abs(b2Joint_GetConstraintTorque(joint)) * seconds_};
  }

  void grab(std::size_t at, Vec2 anchor) override {
    b2MouseJointDef joint = b2DefaultMouseJointDef();
    joint.bodyIdA = hand_.native;
    joint.bodyIdB = solids_[at]->native;
    joint.target = b2Body_GetWorldPoint(joint.bodyIdB, to_box2d(anchor));
    joint.maxForce = strongest_pull_m_s2 * b2Body_GetMass(joint.bodyIdB);
    joint.hertz = pull_hz;
    joint.dampingRatio = 1;
    grip_ = b2CreateMouseJoint(world_.id, &joint);
    b2Joint_WakeBodies(grip_);
  }

  void pull_towards(Vec2 target) override {
    b2MouseJoint_SetTarget(grip_, to_box2d(target));
    b2Joint_WakeBodies(grip_);
  }

  Vec2 pull_impulse() override { return from_box2d(b2Joint_GetConstraintForce(grip_)) * seconds_; }
  void release() override { b2DestroyJoint(grip_); }

  void step(float seconds, std::span<const Body> bodies, ContactLog& log) override {
    if (std::exchange(materials_changed_, false)) choose_restitution_threshold();
    joints_.prepare(bodies, seconds);
    seconds_ = seconds;
    teleported_ = false;
    b2World_Step(world_.id, seconds, sub_steps_);
    log_contacts(bodies, log);
  }

  void read(std::size_t at, Body& body) override {
    const Solid& solid = *solids_[at];
    copy_pose(solid, b2Body_GetTransform(solid.native), body);
    copy_velocity(solid, body);
    body.asleep = body.dynamic() && !b2Body_IsAwake(solid.native);
  }

  void read_all(std::span<Body> bodies) override {
    const b2BodyEvents events = b2World_GetBodyEvents(world_.id);
    if (events.moveCount < std::ssize(bodies)) {
      for (Body& body : bodies) body.previous = body.pose;
    }
    for (const b2BodyMoveEvent& move : std::span(events.moveEvents, events.moveCount)) {
      Solid& solid = *static_cast<Solid*>(move.userData);
      Body& body = bodies[solid.at];
      body.previous = body.pose;
      const Vec2 before = body.velocity;
      copy_velocity(solid, body);
      solid.velocity_gained = body.velocity - before;
      follow_rotation(solid, move.transform.q, turn_at(body.spin));
      copy_pose(solid, move.transform, body);
      body.asleep = move.fellAsleep && body.dynamic();
    }
  }

  void add_contact_points(std::vector<ContactPoint>& points) override {
    contacts_.add_contact_points(solids_, points);
  }
  std::vector<Touch> touches_of(std::size_t at) override {
    return contacts_.touches_of(*solids_[at], teleported_);
  }
  std::vector<PointImpulse> contact_impulses(std::size_t at) override {
    return contacts_.impulses_on(*solids_[at], sub_steps_);
  }
  std::optional<Vec2> velocity_gained(std::size_t at) override {
    return solids_[at]->velocity_gained;
  }
  bool presses_on_something(std::size_t at) override {
    return contacts_.presses_on_something(*solids_[at]);
  }
  float deepest_overlap(std::size_t at) override { return contacts_.deepest_overlap(*solids_[at]); }
  int count_overlaps(const Shape& shape, Pose pose) override {
    return box2d::count_overlaps(world_.id, shape, pose);
  }
  bool has_too_many_pairs() override { return box2d::has_too_many_pairs(world_.id, solids_); }
  int pairs_in_last_step() override { return b2World_GetCounters(world_.id).contactCount; }

 private:
  /// Roughly how far that spin turned a body in the last step, or 0 if that is under a radian.
  /// Each sub-step follows the tangent.
  float turn_at(float spin) const {
    const auto parts = static_cast<float>(sub_steps_);
    return std::abs(spin * seconds_) < 1 ? 0 : parts * std::atan(spin * seconds_ / parts);
  }

  /// Gives it that material, and says how to make its shapes.
  b2ShapeDef dress(Solid& solid, const Material& material) {
    materials_changed_ = true;
    solid.material = material;
    b2ShapeDef definition = shape_definition(material);
    definition.userData = &solid;
    definition.enableContactEvents = true;
    definition.updateBodyMass = false;
    return definition;
  }

  /// Gives it a new static body, with no shapes yet.
  b2ShapeDef renew(Solid& solid, const Material& material) {
    if (solid.native.index1 != 0) b2DestroyBody(solid.native);
    const b2BodyDef fixed = b2DefaultBodyDef();
    solid.native = b2CreateBody(world_.id, &fixed);
    return dress(solid, material);
  }

  void add_shapes(Solid& solid, const BodySpec& spec, Body& body) {
    b2ShapeDef definition = dress(solid, spec.material);
    definition.filter.categoryBits = CollisionFilter(spec).category;
    definition.filter.maskBits = CollisionFilter(spec).mask;
    for (const Shape& shape : spec.shapes) add_shape(solid.native, definition, shape);
    b2Body_SetBullet(solid.native, spec.bullet);
    b2Body_ApplyMassFromShapes(solid.native);
    solid.local_centre = from_box2d(b2Body_GetLocalCenterOfMass(solid.native));
    body.mass = b2Body_GetMass(solid.native);
    body.inertia = b2Body_GetRotationalInertia(solid.native);
  }

  /// Box2D 3 has one for the whole world, so it gets the lowest of any material.
  void choose_restitution_threshold() {
    threshold_ =
        walls_.native.index1 != 0 ? walls_.material.restitution_threshold : EngineAbout::unlimited;
    for (const Solid* solid : solids_)
      threshold_ = std::min(threshold_, solid->material.restitution_threshold);
    b2World_SetRestitutionThreshold(world_.id, threshold_);
  }

  void log_contacts(std::span<const Body> bodies, ContactLog& log) const {
    const b2ContactEvents events = b2World_GetContactEvents(world_.id);
    for (const b2ContactBeginTouchEvent& begun : std::span(events.beginEvents, events.beginCount)) {
      const Solid& a = Solid::of(begun.shapeIdA);
      const Solid& b = Solid::of(begun.shapeIdB);
      Material mix = mixed(a.material, b.material);
      mix.restitution_threshold = threshold_;
      log.add({a.id, b.id}, mix, [&] {
        const Vec2 point = from_box2d(begun.manifold.points[0].point);
        const Vec2 normal = from_box2d(begun.manifold.normal);
        return Impact{
            normal, dot(a.in(bodies).velocity_at(point) - b.in(bodies).velocity_at(point), normal)};
      });
    }
  }

  Tasks tasks_;
  OwnedWorld world_;
  int sub_steps_ = 4;
  float seconds_ = 0;  ///< of the last step
  float threshold_ = 0;
  bool materials_changed_ = true;
  bool teleported_ = false;  ///< some body, since the last step
  /// Owns the solids, and keeps them together for the passes over all of them.
  std::pmr::unsynchronized_pool_resource memory_;
  std::pmr::polymorphic_allocator<> allocator_{&memory_};
  Solids solids_;
  Solid walls_;
  std::map<std::size_t, Solid> ground_;
  Solid hand_;  ///< has no shapes: a joint turns off collision with its other end
  Joints joints_;
  b2JointId grip_{};
  ContactQueries contacts_;
};

}  // namespace
}  // namespace box2d

const EngineAbout& about_box2d() {
  static constexpr EngineAbout about{
      .name = "Box2D",
      .version = LOOPLAB_BOX2D_VERSION,
      .no_position_iterations = "Box2D 3 parts overlaps in its sub-steps",
      .top_speed_m_s = box2d::top_speed_m_s,
      .longest_turn = box2d::whole_turn / 4,
      .speed_notice = "Box2D slowed some bodies down: it allows none more than 400 m/s.",
      .spin_notice =
          "Box2D turned some bodies less than their spin says, at over a quarter turn in one "
          "step."};
  return about;
}

std::unique_ptr<Backend> make_box2d_backend(Rules /*rules*/, int threads) {
  return std::make_unique<box2d::Box2d3Backend>(threads);
}

}  // namespace looplab::physics
