// The back end for Box2D 2.4. Its results depend on the order of every call, and recordings replay
// on it, so a change here that reorders calls needs a new edition of the Rules.
#include "engine/physics/backend.hpp"

#include <mutex>

#include "engine/physics/box2d2/joints.hpp"
#include "engine/physics/box2d2/queries.hpp"
#include "engine/physics/box2d2/values.hpp"
#include "engine/physics/sleep.hpp"
#include "engine/physics/world.hpp"

namespace looplab::physics {
namespace {

static_assert(longest_move_m == b2_maxTranslation && time_to_sleep_s == b2_timeToSleep &&
              sleep_speed_m_s == b2_linearSleepTolerance);

/// Box2D builds a table shared by all worlds at the first contact, without a lock.
void build_contact_table() {
  b2World world({0, 0});
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  b2CircleShape circle;
  circle.m_radius = 1;
  for (int i = 0; i < 2; ++i) world.CreateBody(&definition)->CreateFixture(&circle, 1);
  world.Step(0.01F, 1, 1);
}

void add_fixtures(b2Body& native, const BodySpec& spec, Body& body) {
  b2Filter filter;
  filter.categoryBits = CollisionFilter(spec).category;
  filter.maskBits = CollisionFilter(spec).mask;
  for (const Shape& shape : spec.shapes) {
    with_box2d_shape(shape, [&](const b2Shape& made) {
      set_id(add_fixture(native, made, spec.material, filter), body.id);
    });
  }
  body.mass = native.GetMass();
  body.inertia = native.GetInertia() - body.mass * native.GetLocalCenter().LengthSquared();
}

struct ContactListener final : b2ContactListener {
  void BeginContact(b2Contact* contact) override {
    const Material mix{.friction = contact->GetFriction(),
                       .restitution = contact->GetRestitution(),
                       .restitution_threshold = contact->GetRestitutionThreshold()};
    log->add({id_of(contact->GetFixtureA()), id_of(contact->GetFixtureB())}, mix, [contact] {
      b2WorldManifold manifold{};
      contact->GetWorldManifold(&manifold);
      const auto velocity_of = [&](const b2Fixture* fixture) {
        return fixture->GetBody()->GetLinearVelocityFromWorldPoint(manifold.points[0]);
      };
      const b2Vec2 closing =
          velocity_of(contact->GetFixtureA()) - velocity_of(contact->GetFixtureB());
      return Impact{from_box2d(manifold.normal), b2Dot(closing, manifold.normal)};
    });
  }

  ContactLog* log = nullptr;
};

/// Box2D makes a contact for every pair, however many there are. This is the only place at which it
/// can be stopped.
struct PairGuard final : b2ContactFilter {
  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
    const b2World& world = *a->GetBody()->GetWorld();
    if (world.GetContactCount() > count_at) {
      // The last contacts take far the longest to make, so this looks ahead.
      if (count_at >= most_pairs || box2d::is_making_too_many_pairs(world)) throw TooManyPairs();
      plan_next_count(world);
    }
    return b2ContactFilter::ShouldCollide(a, b);
  }

  void plan_next_count(const b2World& world) {
    count_at = std::min(world.GetContactCount() + most_pairs / 20, most_pairs);
  }

  int count_at = 0;
};

class Box2d2Backend final : public Backend {
 public:
  explicit Box2d2Backend(Rules rules) : joints_(world_, rules), hand_(make_static()) {
    world_.SetContactListener(&listener_);
    if (rules == Rules::current) world_.SetContactFilter(&guard_);
  }

  void set_options(const SolverOptions& options) override {
    options_ = options;
    world_.SetGravity(to_box2d(options.gravity));
    world_.SetAllowSleeping(options.sleep);
    world_.SetContinuousPhysics(options.continuous);
  }

  void set_walls(std::span<const Wall> walls, const Material& material) override {
    if (walls_ != nullptr) world_.DestroyBody(walls_);
    walls_ = make_static();
    for (const Wall& wall : walls) {
      if (wall.is_line()) {
        b2EdgeShape line;
        line.SetTwoSided(to_box2d(wall.from), to_box2d(wall.to));
        add_fixture(*walls_, line, material);
      } else {
        b2PolygonShape slab;
        slab.SetAsBox(wall.slab_half.x, wall.slab_half.y, to_box2d(wall.slab_centre), 0);
        add_fixture(*walls_, slab, material);
      }
    }
  }

  void set_ground(std::size_t part, std::span<const GroundEdge> edges,
                  const Material& material) override {
    if (part >= ground_.size()) ground_.resize(part + 1);
    b2Body*& body = ground_[part];
    if (body != nullptr) world_.DestroyBody(body);
    body = edges.empty() ? nullptr : make_static();
    for (const GroundEdge& edge : edges) {
      b2EdgeShape shape;
      shape.SetOneSided(to_box2d(edge.before), to_box2d(edge.from), to_box2d(edge.to),
                        to_box2d(edge.after));
      add_fixture(*body, shape,
                  {0, material.friction, material.restitution, material.restitution_threshold});
    }
  }

  void create(const BodySpec& spec, Body& body) override {
    b2BodyDef definition;
    definition.type = to_box2d(spec.type);
    definition.position = to_box2d(spec.pose.position);
    definition.angle = spec.pose.angle;
    definition.bullet = spec.bullet;
    add_fixtures(*natives_.emplace_back(world_.CreateBody(&definition)), spec, body);
    // Only now: adding a fixture moves the centre of mass, and changes the velocity to match.
    set_velocity(natives_.size() - 1, spec.velocity, spec.spin);
  }

  void rebuild(std::size_t at, const BodySpec& spec, Body& body) override {
    b2Body& native = *natives_[at];
    native.SetType(b2_staticBody);  // so that no mass is computed for what each removal leaves
    while (b2Fixture* fixture = native.GetFixtureList()) native.DestroyFixture(fixture);
    native.SetType(to_box2d(spec.type));
    native.SetBullet(spec.bullet);
    add_fixtures(native, spec, body);
  }

  void destroy(std::size_t at) override {
    world_.DestroyBody(natives_[at]);
    swap_out(natives_, at);
  }

  void teleport(std::size_t at, Pose pose) override {
    natives_[at]->SetTransform(to_box2d(pose.position), pose.angle);
    natives_[at]->SetAwake(true);
  }

  void set_velocity(std::size_t at, Vec2 velocity, float spin) override {
    natives_[at]->SetLinearVelocity(to_box2d(velocity));
    natives_[at]->SetAngularVelocity(spin);
  }

  void set_velocities(std::span<const Body> bodies, BodyId except) override {
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      const Body& body = bodies[at];
      if (body.dynamic() && body.id != except && natives_[at]->IsAwake())
        set_velocity(at, body.velocity, body.spin);
    }
  }

  void wake_all() override {
    for (b2Body* native : natives_) native->SetAwake(true);
  }

  void allow_sleep(std::size_t at, bool allowed) override {
    if (natives_[at]->IsAwake()) natives_[at]->SetSleepingAllowed(allowed);
  }

  void create_joint(const JointSpec& spec, std::size_t at,
                    std::optional<std::size_t> base) override {
    joints_.create(spec, *natives_[at], base ? *natives_[*base] : *hand_);
  }

  void destroy_joint(int id) override { joints_.destroy(id); }
  JointImpulse joint_impulse(int id) override {
    const b2Joint& joint = joints_.native(id);  // it multiplies its impulses by the argument
    return {from_box2d(joint.GetReactionForce(1)), std::abs(joint.GetReactionTorque(1))};
  }

  void grab(std::size_t at, Vec2 anchor) override {
    b2MouseJointDef joint;
    joint.bodyA = hand_;
    joint.bodyB = natives_[at];
    joint.target = joint.bodyB->GetWorldPoint(to_box2d(anchor));
    joint.maxForce = strongest_pull_m_s2 * joint.bodyB->GetMass();
    b2LinearStiffness(joint.stiffness, joint.damping, pull_hz, 1, joint.bodyA, joint.bodyB);
    grip_ = static_cast<b2MouseJoint*>(world_.CreateJoint(&joint));
    joint.bodyB->SetAwake(true);
  }

  void pull_towards(Vec2 target) override { grip_->SetTarget(to_box2d(target)); }
  Vec2 pull_impulse() override { return from_box2d(grip_->GetReactionForce(1)); }
  void release() override { world_.DestroyJoint(grip_); }

  void step(float seconds, std::span<const Body> /*bodies*/, ContactLog& log) override {
    listener_.log = &log;
    guard_.plan_next_count(world_);
    joints_.apply_plain_forces();
    world_.Step(seconds, options_.velocity_iterations, options_.position_iterations);
  }

  void read(std::size_t at, Body& body) override { copy_motion(*natives_[at], body); }

  void read_all(std::span<Body> bodies) override {
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      bodies[at].previous = bodies[at].pose;
      copy_motion(*natives_[at], bodies[at]);
    }
  }

  void add_contact_points(std::vector<ContactPoint>& points) override {
    box2d::add_contact_points(world_, points);
  }
  std::vector<Touch> touches_of(std::size_t at) override {
    return box2d::touches_of(*natives_[at]);
  }
  std::vector<PointImpulse> contact_impulses(std::size_t at) override {
    return box2d::contact_impulses(*natives_[at]);
  }
  bool presses_on_something(std::size_t at) override {
    return box2d::presses_on_something(*natives_[at]);
  }
  float deepest_overlap(std::size_t at) override { return box2d::deepest_overlap(*natives_[at]); }
  int count_overlaps(const Shape& shape, Pose pose) override {
    return box2d::count_overlaps(world_, shape, pose);
  }
  bool has_too_many_pairs() override { return box2d::has_too_many_pairs(world_); }
  int pairs_in_last_step() override { return world_.GetContactCount(); }

 private:
  b2Body* make_static() {
    const b2BodyDef fixed;
    return world_.CreateBody(&fixed);
  }

  ContactListener listener_;
  PairGuard guard_;
  b2World world_{{0, 0}};
  SolverOptions options_;
  Box2dJoints joints_;
  std::vector<b2Body*> natives_;
  b2Body* walls_ = nullptr;
  std::vector<b2Body*> ground_;
  b2Body* hand_;  ///< has no fixtures: a joint turns off collision with its other end
  b2MouseJoint* grip_ = nullptr;
};

}  // namespace

const EngineAbout& about_box2d() {
  static constexpr EngineAbout box2d{
      .name = "Box2D",
      .version = LOOPLAB_BOX2D_VERSION,  // its own b2_version reads 2.4.0 in 2.4.1
      .no_solver_threads = "Box2D 2.4 steps on one thread",
      .longest_move_m = longest_move_m,
      .longest_turn = longest_turn,
      .speed_notice = speed_limit_notice,
      .spin_notice =
          "The physics engine slowed the spin of some bodies: Box2D allows a quarter turn in one "
          "step."};
  return box2d;
}

std::unique_ptr<Backend> make_box2d_backend(Rules rules, int /*threads*/) {
  static std::once_flag table_built;
  std::call_once(table_built, build_contact_table);
  return std::make_unique<Box2d2Backend>(rules);
}

}  // namespace looplab::physics
