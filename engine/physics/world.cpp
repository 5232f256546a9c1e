#include "engine/physics/world.hpp"

#include <mutex>
#include <thread>

#include "engine/core/error.hpp"
#include "engine/physics/box2d_values.hpp"
#include "engine/physics/contact_list.hpp"
#include "engine/physics/joints.hpp"
#include "engine/physics/pair_count.hpp"
#include "engine/physics/sleep.hpp"

namespace looplab {
namespace {

static_assert(longest_move_m == b2_maxTranslation);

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

void copy_motion(const b2Body& from, Body& to) {
  to.pose = {from_box2d(from.GetPosition()), from.GetAngle()};
  to.centre = from_box2d(from.GetWorldCenter());
  to.velocity = from_box2d(from.GetLinearVelocity());
  to.spin = from.GetAngularVelocity();
  to.asleep = !from.IsAwake() && to.dynamic();
}

void add_fixtures(b2Body& native, const BodySpec& spec, Body& body) {
  for (const Shape& shape : spec.shapes) {
    with_box2d_shape(shape, [&](const b2Shape& made) {
      add_fixture(native, made, spec.material).GetUserData().pointer = pack(body.id);
    });
  }
  body.mass = native.GetMass();
  body.inertia = native.GetInertia() - body.mass * native.GetLocalCenter().LengthSquared();
}

void scale_motion(b2Body& native, Body& body, float factor) {
  body.velocity = body.velocity * factor;
  body.spin *= factor;
  if (!native.IsAwake()) return;  // it has no velocity
  native.SetLinearVelocity(to_box2d(body.velocity));
  native.SetAngularVelocity(body.spin);
}

struct OverlapCounter final : b2QueryCallback {
  OverlapCounter(const b2Shape& probe, const b2Transform& where) : shape(probe), place(where) {}

  bool ReportFixture(b2Fixture* other) override {
    const b2Transform& there = other->GetBody()->GetTransform();
    if (id_of(other) && b2TestOverlap(&shape, 0, other->GetShape(), 0, place, there)) ++count;
    return true;
  }

  const b2Shape& shape;
  b2Transform place;
  int count = 0;
};

}  // namespace

struct World::State {
  explicit State(Rules edition) : rules(edition) {}

  struct Slot {
    std::uint32_t generation = 1;
    std::uint32_t position = 0;  ///< in `bodies` and `natives`
  };

  std::optional<std::size_t> position_of(BodyId id) const {
    if (id.index >= slots.size() || slots[id.index].generation != id.generation) return {};
    const std::size_t position = slots[id.index].position;
    if (position >= bodies.size() || bodies[position].id != id) return {};
    return position;
  }

  ContactList contacts;
  b2World world{{0, 0}};
  Rules rules;
  Joints joints{world, rules};
  int velocity_iterations = 0;
  int position_iterations = 0;
  std::thread::id owner = std::this_thread::get_id();

  // Packed side by side, so that a pass over all bodies reads memory in order.
  std::vector<Body> bodies;
  std::vector<b2Body*> natives;
  std::vector<Slot> slots;
  std::vector<std::uint32_t> free_slots;

  b2Body* walls = nullptr;
  std::vector<b2Body*> ground;
  b2Body* hand = nullptr;  ///< has no fixtures: a joint turns off collision with its other end
  b2MouseJoint* grip = nullptr;
  BodyId held;
};

World::World(const Scene& scene, Rules rules) {
  static std::once_flag table_built;
  std::call_once(table_built, build_contact_table);

  state_ = std::make_unique<State>(rules);
  set_options(scene);
  state_->world.SetContactListener(&state_->contacts);
  const b2BodyDef fixed;
  state_->hand = state_->world.CreateBody(&fixed);
}

World::~World() = default;

World::State& World::owned() const {
  if (state_->owner != std::this_thread::get_id()) {
    throw Error(ErrorCode::wrong_thread, "the world was used by a thread that does not own it");
  }
  return *state_;
}

void World::bind_to_this_thread() { state_->owner = std::this_thread::get_id(); }

void World::set_continuous(bool on) { owned().world.SetContinuousPhysics(on); }

void World::set_options(const Scene& scene) {
  State& s = owned();
  s.world.SetGravity(to_box2d(scene.gravity));
  s.world.SetAllowSleeping(scene.sleep);
  s.velocity_iterations = scene.velocity_iterations;
  s.position_iterations = scene.position_iterations;
}

void World::set_walls(const Bounds& bounds) {
  State& s = owned();
  if (s.walls != nullptr) s.world.DestroyBody(s.walls);
  const b2BodyDef fixed;
  s.walls = s.world.CreateBody(&fixed);

  const std::vector<Vec2> corners = make_box(bounds.size).points;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 from = corners[i];
    const Vec2 to = corners[(i + 1) % corners.size()];
    if (bounds.wall == 0) {
      b2EdgeShape line;
      line.SetTwoSided(to_box2d(from), to_box2d(to));
      add_fixture(*s.walls, line, bounds.material);
    } else {
      const Vec2 middle = (from + to) * 0.5F;
      const Vec2 outward = middle * (1 / length(middle));
      const float half_length = length(to - from) / 2 + bounds.wall;
      const float half_wall = bounds.wall / 2;
      const bool level = from.y == to.y;
      b2PolygonShape slab;
      slab.SetAsBox(level ? half_length : half_wall, level ? half_wall : half_length,
                    to_box2d(middle + outward * half_wall), 0);
      add_fixture(*s.walls, slab, bounds.material);
    }
  }
  wake_all();  // the floor may have moved
}

void World::set_ground(std::size_t part, std::span<const GroundEdge> edges,
                       const Material& material) {
  State& s = owned();
  if (part >= s.ground.size()) s.ground.resize(part + 1);
  b2Body*& body = s.ground[part];
  if (body != nullptr) s.world.DestroyBody(body);
  const b2BodyDef fixed;
  body = edges.empty() ? nullptr : s.world.CreateBody(&fixed);
  for (const GroundEdge& edge : edges) {
    b2EdgeShape shape;
    shape.SetOneSided(to_box2d(edge.before), to_box2d(edge.from), to_box2d(edge.to),
                      to_box2d(edge.after));
    add_fixture(*body, shape,
                {0, material.friction, material.restitution, material.restitution_threshold});
  }
}

Vec2 World::gravity() const { return from_box2d(owned().world.GetGravity()); }

void World::wake_all() {
  for (b2Body* native : owned().natives) native->SetAwake(true);
  for (Body& body : owned().bodies) body.asleep = false;
}

BodyId World::create(const BodySpec& spec) {
  State& s = owned();
  if (s.free_slots.empty()) {
    s.free_slots.push_back(static_cast<std::uint32_t>(s.slots.size()));
    s.slots.emplace_back();
  }
  const BodyId id{s.free_slots.back(), s.slots[s.free_slots.back()].generation};
  s.free_slots.pop_back();
  s.slots[id.index].position = static_cast<std::uint32_t>(s.bodies.size());

  b2BodyDef definition;
  definition.type = to_box2d(spec.type);
  definition.position = to_box2d(spec.pose.position);
  definition.angle = spec.pose.angle;
  definition.bullet = spec.bullet;
  b2Body& native = *s.natives.emplace_back(s.world.CreateBody(&definition));
  Body& body = s.bodies.emplace_back(Body{.id = id, .previous = spec.pose});
  add_fixtures(native, spec, body);
  // Only now: adding a fixture moves the centre of mass, and changes the velocity to match.
  native.SetLinearVelocity(to_box2d(spec.velocity));
  native.SetAngularVelocity(spec.spin);
  copy_motion(native, body);
  s.contacts.begun.reserve(s.bodies.capacity());
  s.free_slots.reserve(s.slots.capacity());
  return id;
}

void World::destroy(BodyId id) {
  State& s = owned();
  const auto position = s.position_of(id);
  if (!position) return;
  if (id == s.held) release();
  s.joints.forget(*s.natives[*position]);
  s.world.DestroyBody(s.natives[*position]);

  s.slots[s.bodies.back().id.index].position = static_cast<std::uint32_t>(*position);
  s.bodies[*position] = s.bodies.back();
  s.natives[*position] = s.natives.back();
  s.bodies.pop_back();
  s.natives.pop_back();
  ++s.slots[id.index].generation;
  s.free_slots.push_back(id.index);
}

void World::rebuild(BodyId id, const BodySpec& spec) {
  State& s = owned();
  const auto at = s.position_of(id);
  if (!at) return;
  if (id == s.held) release();
  b2Body& native = *s.natives[*at];
  Body& body = s.bodies[*at];
  native.SetType(b2_staticBody);  // so that Box2D computes no mass for what is left at each removal
  while (b2Fixture* fixture = native.GetFixtureList()) native.DestroyFixture(fixture);
  native.SetType(to_box2d(spec.type));
  native.SetBullet(spec.bullet);
  add_fixtures(native, spec, body);
  set_velocity(id, body.velocity, body.spin);
}

void World::create_joint(const JointSpec& spec, BodyId body, BodyId base) {
  State& s = owned();
  s.joints.destroy(spec.id);
  const auto body_at = s.position_of(body);
  const auto base_at = s.position_of(base);
  if (!body_at || (spec.base != 0 && (!base_at || base_at == body_at))) return;
  s.joints.create(spec, *s.natives[*body_at], spec.base != 0 ? *s.natives[*base_at] : *s.hand);
}

void World::destroy_joint(int id) { owned().joints.destroy(id); }

double World::spring_energy() const { return owned().joints.spring_energy(); }

void World::find_contact_points(std::vector<ContactPoint>& points) const {
  points.clear();
  for (const b2Contact* contact = owned().world.GetContactList(); contact != nullptr;
       contact = contact->GetNext()) {
    if (!contact->IsTouching()) continue;
    b2WorldManifold manifold{};
    contact->GetWorldManifold(&manifold);
    for (int i = 0; i < contact->GetManifold()->pointCount; ++i)
      points.push_back({from_box2d(manifold.points[i]), from_box2d(manifold.normal)});
  }
}

void World::teleport(BodyId id, Pose pose) {
  State& s = owned();
  const auto at = s.position_of(id);
  if (!at) return;
  Body& body = s.bodies[*at];
  s.natives[*at]->SetTransform(to_box2d(pose.position), pose.angle);
  s.natives[*at]->SetAwake(true);
  copy_motion(*s.natives[*at], body);
  body.previous = body.pose;
}

void World::set_velocity(BodyId id, Vec2 velocity, float spin) {
  State& s = owned();
  const auto at = s.position_of(id);
  if (!at) return;
  s.natives[*at]->SetLinearVelocity(to_box2d(velocity));
  s.natives[*at]->SetAngularVelocity(spin);
  copy_motion(*s.natives[*at], s.bodies[*at]);
}

void World::scale_velocity(BodyId id, float factor) {
  State& s = owned();
  if (const auto at = s.position_of(id)) scale_motion(*s.natives[*at], s.bodies[*at], factor);
}

void World::scale_free_velocities(float factor) {
  State& s = owned();
  for (std::size_t i = 0; i < s.bodies.size(); ++i) {
    Body& body = s.bodies[i];
    if (body.dynamic() && body.id != s.held) scale_motion(*s.natives[i], body, factor);
  }
}

int World::count_overlaps(const Shape& shape, Pose pose) const {
  const State& s = owned();
  int count = 0;
  with_box2d_shape(shape, [&](const b2Shape& probe) {
    OverlapCounter counter(probe, b2Transform(to_box2d(pose.position), b2Rot(pose.angle)));
    b2AABB around{};
    probe.ComputeAABB(&around, counter.place, 0);
    s.world.QueryAABB(&counter, around);
    count = counter.count;
  });
  return count;
}

void World::grab(BodyId id, Vec2 anchor) {
  release();
  State& s = owned();
  const auto at = s.position_of(id);
  if (!at || !s.bodies[*at].dynamic()) return;

  constexpr float strongest_pull_m_s2 = 1000;
  constexpr float spring_hz = 5;
  constexpr float damping_ratio = 1;
  b2MouseJointDef joint;
  joint.bodyA = s.hand;
  joint.bodyB = s.natives[*at];
  joint.target = joint.bodyB->GetWorldPoint(to_box2d(anchor));
  joint.maxForce = strongest_pull_m_s2 * joint.bodyB->GetMass();
  b2LinearStiffness(joint.stiffness, joint.damping, spring_hz, damping_ratio, joint.bodyA,
                    joint.bodyB);
  s.grip = static_cast<b2MouseJoint*>(s.world.CreateJoint(&joint));
  s.held = id;
  joint.bodyB->SetAwake(true);
}

void World::pull_towards(Vec2 target) {
  if (State& s = owned(); s.grip != nullptr) s.grip->SetTarget(to_box2d(target));
}

void World::release() {
  State& s = owned();
  if (s.grip != nullptr) s.world.DestroyJoint(s.grip);
  s.grip = nullptr;
  s.held = {};
}

BodyId World::held() const { return owned().held; }

void World::solve(Seconds dt) {
  State& s = owned();
  s.contacts.begun.clear();
  s.contacts.unbounced = 0;
  const auto seconds = static_cast<float>(dt.count());
  if (s.rules == Rules::current && s.world.GetAllowSleeping()) {
    for (b2Body* native : s.natives) allow_sleep_only_at_rest(*native, seconds);
  }
  s.joints.apply_plain_forces();
  s.world.Step(seconds, s.velocity_iterations, s.position_iterations);
}

void World::read_back() {
  State& s = owned();
  for (std::size_t i = 0; i < s.bodies.size(); ++i) {
    s.bodies[i].previous = s.bodies[i].pose;
    copy_motion(*s.natives[i], s.bodies[i]);
  }
}

std::span<const Body> World::bodies() const { return owned().bodies; }

const Body* World::find(BodyId id) const {
  const State& s = owned();
  const auto position = s.position_of(id);
  return position ? &s.bodies[*position] : nullptr;
}

std::span<const Contact> World::new_contacts() const { return owned().contacts.begun; }

int World::unbounced_impacts() const { return owned().contacts.unbounced; }

bool World::has_too_many_pairs() const { return has_more_pairs_than(owned().world, most_pairs); }

int World::pairs_in_last_step() const { return owned().world.GetContactCount(); }

}  // namespace looplab
