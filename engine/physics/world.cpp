#include "engine/physics/world.hpp"

#include <thread>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/physics/inventory.hpp"
#include "engine/physics/joint_maths.hpp"
#include "engine/physics/reactions.hpp"
#include "engine/physics/sleep.hpp"

namespace looplab {

struct World::State : physics::Inventory {
  struct Ground {
    std::vector<GroundEdge> edges;
    Material material;
  };

  State(Rules edition, EngineChoice choice)
      : rules(edition), engine(choice), backend(physics::make_backend(engine, rules)) {}

  void build_joint(const Joint& joint) const {
    backend->create_joint(joint.spec, *place_of(joint.body), place_of(joint.base));
  }

  void build_body_again(std::size_t at) {
    const Body was = bodies[at];
    BodySpec& spec = specs[at];
    spec.pose = was.pose;
    spec.velocity = was.velocity;
    spec.spin = was.spin;
    backend->create(spec, bodies[at]);
    bodies[at].asleep = false;
    solved_for_s[at] = 0;
  }

  void build_all_again() {
    backend = physics::make_backend(engine, rules);
    backend->set_options(options);
    for (std::size_t at = 0; at < bodies.size(); ++at) build_body_again(at);
    for (auto& [id, joint] : joints) {
      joint.solved_for_s = 0;
      build_joint(joint);
    }
    if (bounds) backend->set_walls(physics::walls_of(*bounds), bounds->material);
    for (std::size_t part = 0; part < ground.size(); ++part)
      backend->set_ground(part, ground[part].edges, ground[part].material);
    if (held) backend->grab(*place_of(held), held_by);
  }

  void allow_sleep_only_at_rest(float seconds) const {
    const bool has_weight = options.gravity != Vec2{};
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      const physics::Surroundings around{
          .has_weight = has_weight,
          .has_joint = !joints_of[at].ids.empty() || bodies[at].id == held,
          .has_running_motor = joints_of[at].running_motors > 0};
      backend->allow_sleep(at, physics::may_sleep(bodies[at], around, seconds, [&] {
                             return backend->presses_on_something(at);
                           }));
    }
  }

  /// An engine keeps the impulses of what sleeps, which belong to an earlier step's length.
  void note_what_is_awake(float seconds) {
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      if (!bodies[at].asleep) solved_for_s[at] = seconds;
    }
    const auto moves = [this](BodyId id) { return end(id).dynamic() && !end(id).asleep; };
    for (auto& [id, joint] : joints) {
      if (moves(joint.body) || moves(joint.base)) joint.solved_for_s = seconds;
    }
  }

  /// As when a key starts a motor. Such a joint is no more out of place than it was.
  bool changes_only_the_motor(JointSpec spec, BodyId body, BodyId base) const {
    const auto old = joints.find(spec.id);
    if (old == joints.end() || old->second.body != body || old->second.base != base) return false;
    spec.motor = old->second.spec.motor;
    return spec == old->second.spec;
  }

  void close_placed_joints() {
    if (placed_joints.empty()) return;
    const std::vector<int> ids = joints_to_close(std::exchange(placed_joints, {}));
    if (rules == Rules::current && !ids.empty()) backend->close_joints(ids);
  }

  Rules rules;
  EngineChoice engine;
  std::unique_ptr<physics::Backend> backend;
  std::thread::id owner = std::this_thread::get_id();
  physics::ContactLog contacts;
  bool step_is_unread = false;
  bool step_was_given_up = false;
  std::vector<int> placed_joints;  ///< made, or moved by a teleport, since the last step

  physics::SolverOptions options;
  std::optional<Bounds> bounds;
  std::vector<Ground> ground;
  BodyId held;
  Vec2 held_by;
};

World::World(const Scene& scene, Rules rules, EngineChoice engine)
    : state_(std::make_unique<State>(rules, engine)) {
  set_options(scene);
}

World::~World() = default;

World::State& World::owned() const {
  if (state_->owner != std::this_thread::get_id()) {
    throw Error(ErrorCode::wrong_thread, "the world was used by a thread that does not own it");
  }
  return *state_;
}

void World::bind_to_this_thread() { state_->owner = std::this_thread::get_id(); }

void World::use_engine(EngineChoice engine) {
  State& s = owned();
  if (engine == s.engine) return;
  read_back();
  s.engine = engine;
  s.build_all_again();
}

EngineKind World::engine() const { return owned().engine.kind; }

Rules World::rules() const { return owned().rules; }

// The surroundings

void World::set_options(const Scene& scene) {
  State& s = owned();
  s.options = {scene.gravity, scene.velocity_iterations, scene.position_iterations, scene.sleep,
               s.options.continuous};
  s.contacts.gravity = scene.gravity;
  s.backend->set_options(s.options);
}

void World::set_continuous(bool on) {
  State& s = owned();
  s.options.continuous = on;
  s.backend->set_options(s.options);
}

bool World::continuous() const {
  return owned().options.continuous && about(engine()).no_continuous_collision.empty();
}

Vec2 World::gravity() const { return owned().options.gravity; }

void World::set_walls(const Bounds& bounds) {
  State& s = owned();
  s.bounds = bounds;
  s.backend->set_walls(physics::walls_of(bounds), bounds.material);
  wake_all();  // the floor may have moved
}

void World::set_ground(std::size_t part, std::span<const GroundEdge> edges,
                       const Material& material) {
  State& s = owned();
  if (part >= s.ground.size()) s.ground.resize(part + 1);
  s.ground[part].edges.assign(edges.begin(), edges.end());
  s.ground[part].material = material;
  s.backend->set_ground(part, edges, material);
}

// Bodies

void World::wake_all() {
  State& s = owned();
  s.backend->wake_all();
  for (Body& body : s.bodies) body.asleep = false;
  std::ranges::fill(s.solved_for_s, 0.0F);
}

BodyId World::create(const BodySpec& spec) {
  State& s = owned();
  Body& body = s.add(spec);
  s.backend->create(spec, body);
  s.backend->read(s.bodies.size() - 1, body);
  body.pose = spec.pose;  // an engine may round it
  s.contacts.begun.reserve(s.bodies.capacity());
  return body.id;
}

void World::destroy(BodyId id) {
  State& s = owned();
  const auto at = s.place_of(id);
  if (!at) return;
  if (id == s.held) release();
  while (!s.joints_of[*at].ids.empty()) destroy_joint(s.joints_of[*at].ids.rbegin()->second);
  s.backend->destroy(*at);
  s.remove(*at);
}

void World::rebuild(BodyId id, const BodySpec& spec) {
  State& s = owned();
  const auto at = s.place_of(id);
  if (!at) return;
  if (id == s.held) release();
  s.specs[*at] = spec;
  Body& body = s.bodies[*at];
  s.backend->rebuild(*at, spec, body);
  set_velocity(id, body.velocity, body.spin);
}

void World::teleport(BodyId id, Pose pose) {
  State& s = owned();
  const auto at = s.place_of(id);
  if (!at) return;
  glide(id, pose);
  s.bodies[*at].previous = pose;
  ++s.bodies[*at].teleports;
  for (const auto& [serial, joint_id] : s.joints_of[*at].ids) s.placed_joints.push_back(joint_id);
}

void World::glide(BodyId id, Pose pose) {
  State& s = owned();
  const auto at = s.place_of(id);
  if (!at) return;
  Body& body = s.bodies[*at];
  s.backend->teleport(*at, pose);
  s.backend->read(*at, body);
  body.pose = pose;
}

void World::set_previous(BodyId id, Pose pose) {
  State& s = owned();
  if (const auto at = s.place_of(id)) s.bodies[*at].previous = pose;
}

void World::set_velocity(BodyId id, Vec2 velocity, float spin) {
  State& s = owned();
  const auto at = s.place_of(id);
  if (!at) return;
  s.backend->set_velocity(*at, velocity, spin);
  s.backend->read(*at, s.bodies[*at]);
}

void World::accelerate(BodyId id, Vec2 velocity, float spin) {
  State& s = owned();
  const auto at = s.place_of(id);
  if (!at || !s.bodies[*at].dynamic()) return;
  if (s.rules != Rules::current) {
    set_velocity(id, velocity, spin);
    return;
  }
  Body& body = s.bodies[*at];
  s.backend->accelerate(*at, velocity, spin);
  s.backend->read(*at, body);  // it may have woken
  body.velocity = velocity;
  body.spin = spin;
}

void World::scale_velocity(BodyId id, float factor) {
  if (const Body* body = find(id)) set_velocity(id, body->velocity * factor, body->spin * factor);
}

void World::scale_free_velocities(float factor) {
  State& s = owned();
  for (Body& body : s.bodies) {
    if (!body.dynamic() || body.id == s.held) continue;
    body.velocity = body.velocity * factor;
    body.spin *= factor;
  }
  s.backend->set_velocities(s.bodies, s.held);
}

std::span<const Body> World::bodies() const { return owned().bodies; }

const Body* World::find(BodyId id) const {
  const State& s = owned();
  const auto at = s.place_of(id);
  return at ? &s.bodies[*at] : nullptr;
}

// Joints

void World::create_joint(const JointSpec& spec, BodyId body, BodyId base) {
  State& s = owned();
  if (!s.changes_only_the_motor(spec, body, spec.base != 0 ? base : BodyId{}))
    s.placed_joints.push_back(spec.id);
  destroy_joint(spec.id);
  if (!s.place_of(body) || (spec.base != 0 && (!s.place_of(base) || base == body))) return;
  const State::Joint joint{spec, body, spec.base != 0 ? base : BodyId{}};
  s.add(joint);
  s.build_joint(joint);
}

void World::destroy_joint(int id) {
  if (State& s = owned(); s.remove_joint(id)) s.backend->destroy_joint(id);
}

std::optional<JointState> World::joint_state(int id) const {
  const State& s = owned();
  const auto found = s.joints.find(id);
  if (found == s.joints.end()) return std::nullopt;
  return physics::state_of(found->second, s, *s.backend);
}

std::vector<Tie> World::ties_of(BodyId id) const {
  const State& s = owned();
  const auto at = s.place_of(id);
  if (!at) return {};
  std::vector<Tie> ties;
  for (const auto& [serial, joint_id] : s.joints_of[*at].ids) {
    const State::Joint& joint = s.joints.at(joint_id);
    const BodyId other = joint.body == id ? joint.base : joint.body;
    const Vec2 anchor = joint.body == id ? joint.spec.base_anchor : joint.spec.anchor;
    ties.push_back(
        {joint.spec.kind, joint.spec.rigid(), other, s.end(other).pose.to_world(anchor), joint_id});
  }
  return ties;
}

double World::spring_energy() const {
  const State& s = owned();
  double joules = 0;
  for (const auto& [id, joint] : s.joints) {
    if (joint.spec.kind == JointKind::spring)
      joules += physics::spring_joules(joint.spec, s.end(joint.body), s.end(joint.base));
  }
  return joules;
}

float World::largest_joint_error() const {
  const State& s = owned();
  float largest = 0;
  for (const auto& [id, joint] : s.joints) {
    const Body& body = s.end(joint.body);
    const Body& base = s.end(joint.base);
    if (body.dynamic() || base.dynamic())
      largest = std::max(largest, physics::joint_error_m(joint.spec, body, base));
  }
  return largest;
}

// The grip

void World::grab(BodyId id, Vec2 anchor) {
  release();
  State& s = owned();
  const auto at = s.place_of(id);
  if (!at || !s.bodies[*at].dynamic()) return;
  s.backend->grab(*at, anchor);
  s.held = id;
  s.held_by = anchor;
}

void World::pull_towards(Vec2 target) {
  if (const State& s = owned(); s.held) s.backend->pull_towards(target);
}

void World::release() {
  if (State& s = owned(); std::exchange(s.held, {})) s.backend->release();
}

BodyId World::held() const { return owned().held; }

// A step

void World::solve(Seconds dt) {
  read_back();
  State& s = owned();
  s.contacts.begun.clear();
  s.contacts.unbounced = 0;
  const auto seconds = static_cast<float>(dt.count());
  s.close_placed_joints();
  if (s.rules != Rules::first && s.options.sleep) s.allow_sleep_only_at_rest(seconds);
  s.note_what_is_awake(seconds);
  s.step_was_given_up = false;
  try {
    s.backend->step(seconds, s.bodies, s.contacts);
  } catch (const physics::TooManyPairs&) {
    s.backend->read_all(s.bodies);
    s.build_all_again();
    s.step_was_given_up = true;
    return;
  }
  s.step_is_unread = true;
}

void World::read_back() {
  if (State& s = owned(); std::exchange(s.step_is_unread, false)) s.backend->read_all(s.bodies);
}

// Contacts

std::span<const Contact> World::new_contacts() const { return owned().contacts.begun; }

int World::unbounced_impacts() const { return owned().contacts.unbounced; }

bool World::has_had_lossy_contact() const { return owned().contacts.takes_energy; }

void World::find_contact_points(std::vector<ContactPoint>& points) const {
  points.clear();
  owned().backend->add_contact_points(points);
}

std::vector<Touch> World::touches_of(BodyId id) const {
  const State& s = owned();
  const auto at = s.place_of(id);
  return at && s.bodies[*at].dynamic() ? s.backend->touches_of(*at) : std::vector<Touch>();
}

std::vector<Force> World::forces_on(BodyId id) const {
  const State& s = owned();
  const auto at = s.place_of(id);
  if (!at || !s.bodies[*at].dynamic()) return {};
  const Body& body = s.bodies[*at];
  std::vector<Force> forces{{ForceKind::weight, body.centre, s.options.gravity * body.mass}};
  if (s.solved_for_s[*at] == 0) return forces;
  physics::add_reactions(*at, s, *s.backend, forces);
  if (id == s.held) {
    forces.push_back({ForceKind::pointer, body.pose.to_world(s.held_by),
                      s.backend->pull_impulse() * (1 / s.solved_for_s[*at])});
  }
  physics::add_sub_steps(*at, s, *s.backend, forces);
  return forces;
}

float World::deepest_overlap(BodyId id) const {
  const State& s = owned();
  const auto at = s.place_of(id);
  return at ? s.backend->deepest_overlap(*at) : 0;
}

int World::count_overlaps(const Shape& shape, Pose pose) const {
  return owned().backend->count_overlaps(shape, pose);
}

bool World::has_too_many_pairs() const { return owned().backend->has_too_many_pairs(); }

int World::pairs_in_last_step() const {
  return owned().step_was_given_up ? most_pairs + 1 : owned().backend->pairs_in_last_step();
}

}  // namespace looplab
