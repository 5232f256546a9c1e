// The back end for Chipmunk 7. It moves the bodies at the start of a step and finds their new
// velocities at the end, which is the other way round from Box2D.
#include "engine/physics/backend.hpp"

#include <utility>

#include "engine/physics/chipmunk/contacts.hpp"
#include "engine/physics/chipmunk/joints.hpp"
#include "engine/physics/chipmunk/space.hpp"
#include "engine/physics/sleep.hpp"

namespace looplab::physics {
namespace chipmunk {
namespace {

Solid::Owned make_solid(Memory& memory, const BodySpec& spec, Body& body) {
  // A body with no shape has no mass, and Chipmunk aborts on a dynamic one.
  const bool massless = spec.type == BodyType::dynamic && spec.shapes.empty();
  Solid::Owned solid =
      Solid::make(memory, massless ? BodyType::kinematic : spec.type, spec.shapes.size());
  solid->id = body.id;
  solid->material = spec.material;
  for (const Shape& shape : spec.shapes) solid->add(shape);
  const CollisionFilter filter(spec);
  for (AnyShape& each : solid->shapes)
    each.shape.filter = {CP_NO_GROUP, filter.category, filter.mask};
  if (solid->dynamic()) solid->set_mass();
  body.mass = solid->dynamic() ? static_cast<float>(solid->body.m) : 0;
  body.inertia = solid->dynamic() ? static_cast<float>(solid->body.i) : 0;
  return solid;
}

void copy_motion(const cpBody& from, Body& to) {
  to.pose = {from_chipmunk({from.transform.tx, from.transform.ty}), static_cast<float>(from.a)};
  to.centre = from_chipmunk(from.p);
  to.asleep = from.sleeping.root != nullptr;
  // A sleeping body keeps its last small velocity, but does not move.
  to.velocity = to.asleep ? Vec2{} : from_chipmunk(from.v);
  to.spin = to.asleep ? 0 : static_cast<float>(from.w);
}

/// For one step of a body whose force and torque hold impulses. The step's length was not known
/// when they were given.
void update_velocity_with_impulses(cpBody* body, cpVect gravity, cpFloat damping, cpFloat seconds) {
  body->f = cpvmult(body->f, 1 / seconds);
  body->t /= seconds;
  body->velocity_func = cpBodyUpdateVelocity;
  cpBodyUpdateVelocity(body, gravity, damping, seconds);
}

/// A velocity that is set takes the place of one that `accelerate` asked for.
void drop_impulses(cpBody& body) {
  body.f = cpvzero;
  body.t = 0;
}

/// Where two shapes touch now. An arbiter's own points are those that the last step found.
cpContactPointSet points_now(const cpArbiter& arbiter) {
  if (Solid::of(arbiter.body_a).removed || Solid::of(arbiter.body_b).removed) return {};
  return cpShapesCollide(arbiter.a, arbiter.b);
}

class ChipmunkBackend final : public Backend {
 public:
  explicit ChipmunkBackend(Rules rules) : joints_(rules, constraints_), space_(rules) {
    cpSpaceSetCollisionSlop(space_.get(), slop_m);
    cpSpaceSetIdleSpeedThreshold(space_.get(), sleep_speed_m_s);
    space_.place(hand_);
  }

  void set_options(const SolverOptions& options) override {
    cpSpace* space = space_.get();
    if (from_chipmunk(cpSpaceGetGravity(space)) != options.gravity)  // it wakes every body
      cpSpaceSetGravity(space, to_chipmunk(options.gravity));
    cpSpaceSetIterations(space, options.velocity_iterations);
    sleep_ = options.sleep;
    if (!sleep_) wake_all();
  }

  void set_walls(std::span<const Wall> walls, const Material& material) override {
    Solid::Owned solid = Solid::make(memory_, BodyType::fixed, walls.size());
    for (const Wall& wall : walls) {
      if (wall.is_line()) {
        solid->add_line(wall.from, wall.to);
      } else {
        solid->add_box(wall.slab_centre, wall.slab_half);
      }
    }
    solid->material = material;
    replace(walls_, std::move(solid));
  }

  void set_ground(std::size_t part, std::span<const GroundEdge> edges,
                  const Material& material) override {
    Solid::Owned solid = Solid::make(memory_, BodyType::fixed, edges.size());
    for (const GroundEdge& edge : edges) {
      cpSegmentShapeSetNeighbors(&solid->add_line(edge.from, edge.to), to_chipmunk(edge.before),
                                 to_chipmunk(edge.after));
    }
    solid->material = material;
    solid->one_sided = true;
    if (part >= ground_.size()) ground_.resize(part + 1);
    replace(ground_[part], std::move(solid));
  }

  void create(const BodySpec& spec, Body& body) override {
    Solid& solid = *solids_.emplace_back(make_solid(memory_, spec, body));
    solid.set_pose(to_chipmunk(spec.pose.position), spec.pose.angle);
    set_velocity(solids_.size() - 1, spec.velocity, spec.spin);
    space_.place(solid);
  }

  void rebuild(std::size_t at, const BodySpec& spec, Body& body) override {
    Solid::Owned old = std::exchange(solids_[at], make_solid(memory_, spec, body));
    solids_[at]->set_pose(cpBodyGetPosition(&old->body), cpBodyGetAngle(&old->body));
    space_.place(*solids_[at]);
    joints_.hand_over(*old, *solids_[at]);
    space_.remove(std::move(old));
  }

  void destroy(std::size_t at) override {
    space_.remove(std::move(solids_[at]));
    swap_out(solids_, at);
  }

  void teleport(std::size_t at, Pose pose) override {
    solids_[at]->set_pose(to_chipmunk(pose.position), pose.angle);
    space_.place(*solids_[at]);
    teleported_ = true;
  }

  void set_velocity(std::size_t at, Vec2 velocity, float spin) override {
    cpBody* body = &solids_[at]->body;
    if (cpBodyGetType(body) == CP_BODY_TYPE_STATIC) return;
    cpBodySetVelocity(body, to_chipmunk(velocity));
    cpBodySetAngularVelocity(body, spin);
    drop_impulses(*body);
  }

  void accelerate(std::size_t at, Vec2 velocity, float spin) override {
    cpBody* body = &solids_[at]->body;
    cpBodyActivate(body);
    body->f = cpvmult(cpvsub(to_chipmunk(velocity), body->v), body->m);
    body->t = (spin - body->w) * body->i;
    body->velocity_func = update_velocity_with_impulses;
  }

  void set_velocities(std::span<const Body> bodies, BodyId except) override {
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      const Body& body = bodies[at];
      if (!body.dynamic() || body.asleep || body.id == except) continue;
      solids_[at]->body.v = to_chipmunk(body.velocity);
      solids_[at]->body.w = body.spin;
      drop_impulses(solids_[at]->body);
    }
  }

  void wake_all() override {
    for (const auto& solid : solids_) cpBodyActivate(&solid->body);
  }

  void allow_sleep(std::size_t at, bool allowed) override {
    Solid& solid = *solids_[at];
    if (!allowed && solid.dynamic() && solid.body.sleeping.root == nullptr)
      solid.body.sleeping.idleTime = 0;
  }

  void create_joint(const JointSpec& spec, std::size_t at,
                    std::optional<std::size_t> base) override {
    joints_.create(spec, *solids_[at], base ? *solids_[*base] : hand_);
  }

  void destroy_joint(int id) override { joints_.destroy(id); }
  void close_joints(std::span<const int> ids) override {
    for (Solid* moved : joints_.close(ids)) space_.place(*moved);
  }
  JointImpulse joint_impulse(int id) override { return joints_.impulse(id); }

  void grab(std::size_t at, Vec2 anchor) override {
    cpBody* body = &solids_[at]->body;
    const cpVect point = cpBodyLocalToWorld(body, to_chipmunk(anchor));
    grip_ = Part(
        make_constraint(memory_, cpPivotJointInit, &hand_.body, body, point, to_chipmunk(anchor)));
    cpConstraintSetMaxForce(grip_.get(), strongest_pull_m_s2 * cpBodyGetMass(body));
    // The share of the gap that is left after a second. It follows as closely as Box2D's spring.
    cpConstraintSetErrorBias(grip_.get(), std::exp(-std::numbers::pi * pull_hz));
    constraints_.add(*space_.get(), grip_);
  }

  void pull_towards(Vec2 target) override {
    cpPivotJointSetAnchorA(grip_.get(), to_chipmunk(target));
  }

  Vec2 pull_impulse() override {
    return from_chipmunk(reinterpret_cast<const cpPivotJoint*>(grip_.get())->jAcc);
  }

  void release() override { constraints_.remove(grip_); }

  void step(float seconds, std::span<const Body> /*bodies*/, ContactLog& log) override {
    // Chipmunk judges a body before the step has acted on it, so one step must never be enough.
    const float time_at_rest_s = std::max(time_to_sleep_s, 1.5F * seconds);
    cpSpaceSetSleepTimeThreshold(space_.get(), sleep_ ? time_at_rest_s : INFINITY);
    handle_contacts(*space_.get(), log);
    space_.step(seconds);
    teleported_ = false;
  }

  void read(std::size_t at, Body& body) override { copy_motion(solids_[at]->body, body); }

  void read_all(std::span<Body> bodies) override {
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      bodies[at].previous = bodies[at].pose;
      copy_motion(solids_[at]->body, bodies[at]);
    }
  }

  void add_contact_points(std::vector<ContactPoint>& points) override {
    for (const auto& solid : solids_) {
      if (!solid->dynamic()) continue;
      each_arbiter(solid->body, [&](const cpArbiter& arbiter) {
        // Two dynamic bodies both list it.
        if (arbiter.body_a != &solid->body && Solid::of(arbiter.body_a).dynamic()) return;
        for (int i = 0; i < cpArbiterGetCount(&arbiter); ++i) {
          const cpVect middle =
              cpvlerp(cpArbiterGetPointA(&arbiter, i), cpArbiterGetPointB(&arbiter, i), 0.5);
          points.push_back({from_chipmunk(middle), from_chipmunk(arbiter.n)});
        }
      });
    }
  }

  std::vector<Touch> touches_of(std::size_t at) override {
    std::vector<Touch> touches;
    each_arbiter(solids_[at]->body, [&](const cpArbiter& arbiter) {
      const bool is_first = arbiter.body_a == &solids_[at]->body;
      const cpContactPointSet now = points_now(arbiter);
      for (int i = 0; i < now.count; ++i) {
        touches.push_back({Solid::of(is_first ? arbiter.body_b : arbiter.body_a).id,
                           from_chipmunk(cpvlerp(now.points[i].pointA, now.points[i].pointB, 0.5)),
                           from_chipmunk(is_first ? cpvneg(now.normal) : now.normal)});
      }
    });
    return touches;
  }

  std::vector<PointImpulse> contact_impulses(std::size_t at) override {
    std::vector<PointImpulse> impulses;
    const cpBody& body = solids_[at]->body;
    each_arbiter(solids_[at]->body, [&](const cpArbiter& arbiter) {
      const bool is_first = arbiter.body_a == &body;
      for (const cpContact& point : std::span(arbiter.contacts, cpArbiterGetCount(&arbiter))) {
        const cpVect on_second = cpvrotate(arbiter.n, {point.jnAcc, point.jtAcc});
        impulses.push_back({from_chipmunk(cpvadd(body.p, is_first ? point.r1 : point.r2)),
                            from_chipmunk(is_first ? cpvneg(on_second) : on_second)});
      }
    });
    return impulses;
  }

  bool presses_on_something(std::size_t at) override {
    bool presses = false;
    each_arbiter(solids_[at]->body, [&](const cpArbiter& arbiter) {
      presses = presses || cpvlengthsq(cpArbiterTotalImpulse(&arbiter)) > 0;
    });
    return presses;
  }

  float deepest_overlap(std::size_t at) override {
    cpFloat deepest = 0;
    each_arbiter(solids_[at]->body, [&](const cpArbiter& arbiter) {
      const cpContactPointSet found =
          teleported_ ? points_now(arbiter) : cpArbiterGetContactPointSet(&arbiter);
      for (int i = 0; i < found.count; ++i) deepest = std::max(deepest, -found.points[i].distance);
    });
    return static_cast<float>(deepest);
  }

  int count_overlaps(const Shape& shape, Pose pose) override {
    Solid probe(memory_, BodyType::kinematic, 1);
    probe.add(shape);
    probe.shapes[0].shape.filter.mask = CollisionFilter::first_layer_bit;
    probe.set_pose(to_chipmunk(pose.position), pose.angle);
    return space_.count_overlaps(probe.shapes[0].shape);
  }
  bool has_too_many_pairs() override { return space_.has_too_many_pairs(); }
  int pairs_in_last_step() override { return space_.pairs_in_last_step(); }

 private:
  void replace(Solid::Owned& old, Solid::Owned next) {
    if (old) space_.remove(std::move(old));
    old = std::move(next);
    space_.place(*old);
  }

  bool sleep_ = true;
  bool teleported_ = false;  ///< some body, since the last step
  Memory memory_;
  std::vector<Solid::Owned> solids_;
  Solid::Owned walls_;
  std::vector<Solid::Owned> ground_;
  /// Has no shapes: a joint turns off collision with its other end.
  Solid hand_{memory_, BodyType::fixed, 0};
  Constraints constraints_;
  Joints joints_;
  Part grip_{OwnedConstraint()};
  Space space_;  // last: its end reads all the rest
};

}  // namespace
}  // namespace chipmunk

const EngineAbout& about_chipmunk() {
  static const EngineAbout chipmunk{
      .name = "Chipmunk",
      .version = cpVersionString,
      .no_continuous_collision = "Chipmunk has no continuous collision",
      .no_solver_threads = "Chipmunk repeats its results only on one thread",
      .no_position_iterations = "Chipmunk parts overlaps in its velocity iterations"};
  return chipmunk;
}

std::unique_ptr<Backend> make_chipmunk_backend(Rules rules) {
  return std::make_unique<chipmunk::ChipmunkBackend>(rules);
}

}  // namespace looplab::physics
