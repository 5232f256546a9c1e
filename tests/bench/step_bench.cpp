// A whole step of ours beside bare Box2D, and beside Chipmunk, the engine of the published
// experiment. All three start from the same bodies, and take turns.
#include <chipmunk/chipmunk.h>
#include <fmt/core.h>

#include "app/cli/run_files.hpp"
#include "engine/physics/box2d_values.hpp"
#include "engine/time/real_clock.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

constexpr float dt = 1.0F / 60;

const Shape& shape_of(const BodyView& body, const Snapshot& world) {
  return world.geometry->forms[body.form][0];
}

/// Calls `add` with the ends of each wall.
template <class Add>
void each_wall(const Bounds& bounds, Add add) {
  const std::vector<Vec2> corners = make_box(bounds.size).points;
  for (std::size_t i = 0; i < corners.size(); ++i)
    add(corners[i], corners[(i + 1) % corners.size()]);
}

class BareBox2d {
 public:
  explicit BareBox2d(const Snapshot& start) : scene_(*start.geometry->scene) {
    world_.SetAllowSleeping(scene_.sleep);
    world_.SetContinuousPhysics(scene_.settings.ccd);
    b2BodyDef definition;
    each_wall(start.bounds, [&, walls = world_.CreateBody(&definition)](Vec2 from, Vec2 to) {
      b2EdgeShape line;
      line.SetTwoSided(to_box2d(from), to_box2d(to));
      add_fixture(*walls, line, start.bounds.material);
    });
    definition.type = b2_dynamicBody;
    for (const BodyView& view : start.bodies) {
      definition.position = to_box2d(view.pose.position);
      definition.angle = view.pose.angle;
      b2Body& body = *bodies.emplace_back(world_.CreateBody(&definition));
      with_box2d_shape(shape_of(view, start), [&](const b2Shape& shape) {
        add_fixture(body, shape, scene_.crowd->material);
      });
      body.SetLinearVelocity(to_box2d(view.velocity));
    }
  }

  void step() { world_.Step(dt, scene_.velocity_iterations, scene_.position_iterations); }
  static Vec2 place_of(const b2Body* body) { return from_box2d(body->GetPosition()); }
  static double energy_of(const b2Body* body) {
    return body->GetMass() * body->GetLinearVelocity().LengthSquared() +
           body->GetInertia() * std::pow(body->GetAngularVelocity(), 2);
  }
  static void scale(b2Body* body, float factor) {
    body->SetLinearVelocity(factor * body->GetLinearVelocity());
    body->SetAngularVelocity(factor * body->GetAngularVelocity());
  }

  std::vector<b2Body*> bodies;

 private:
  const Scene& scene_;
  b2World world_{{0, 0}};
};

/// With its default of 10 iterations. Its default slop suits pixels, so it gets Box2D's.
class BareChipmunk {
 public:
  explicit BareChipmunk(const Snapshot& start) {
    cpSpaceSetCollisionSlop(space_, b2_linearSlop);
    each_wall(start.bounds, [&](Vec2 from, Vec2 to) {
      add(cpSegmentShapeNew(cpSpaceGetStaticBody(space_), {from.x, from.y}, {to.x, to.y}, 0));
    });
    for (const BodyView& view : start.bodies) {
      cpBody* body = bodies.emplace_back(cpSpaceAddBody(space_, cpBodyNew(0, 0)));
      cpBodySetPosition(body, {view.pose.position.x, view.pose.position.y});
      cpBodySetAngle(body, view.pose.angle);
      std::vector<cpVect> corners;
      for (const Vec2 point : corners_of(shape_of(view, start)))
        corners.push_back({point.x, point.y});
      cpShapeSetDensity(add(cpPolyShapeNew(body, static_cast<int>(corners.size()), corners.data(),
                                           cpTransformIdentity, 0)),
                        1);
      cpBodySetVelocity(body, {view.velocity.x, view.velocity.y});
    }
  }
  BareChipmunk(const BareChipmunk&) = delete;
  BareChipmunk& operator=(const BareChipmunk&) = delete;
  ~BareChipmunk() {
    cpSpaceFree(space_);
    std::ranges::for_each(shapes_, cpShapeFree);
    std::ranges::for_each(bodies, cpBodyFree);
  }

  void step() { cpSpaceStep(space_, dt); }
  static Vec2 place_of(const cpBody* body) {
    const cpVect place = cpBodyGetPosition(body);
    return {static_cast<float>(place.x), static_cast<float>(place.y)};
  }
  static double energy_of(const cpBody* body) { return cpBodyKineticEnergy(body); }
  static void scale(cpBody* body, float factor) {
    cpBodySetVelocity(body, cpvmult(cpBodyGetVelocity(body), factor));
    cpBodySetAngularVelocity(body, cpBodyGetAngularVelocity(body) * factor);
  }

  std::vector<cpBody*> bodies;

 private:
  cpShape* add(cpShape* shape) {
    cpShapeSetElasticity(shape, 1);
    return shapes_.emplace_back(cpSpaceAddShape(space_, shape));
  }

  cpSpace* space_ = cpSpaceNew();
  std::vector<cpShape*> shapes_;
};

/// Its energy is held as ours is, or its bodies would speed up and cost more. That is not timed.
template <class Engine>
double step_ms(Engine& engine) {
  const auto energy = [&] {
    double sum = 0;
    for (const auto* body : engine.bodies) sum += Engine::energy_of(body);
    return sum;
  };
  const double before = energy();
  const RealClock clock;
  engine.step();
  const double took = to_ms(clock.now());
  const auto factor = static_cast<float>(std::sqrt(before / energy()));
  for (auto* body : engine.bodies) Engine::scale(body, factor);
  return took;
}

/// A baseline whose bodies had leaked away would have less to do.
template <class Engine>
double share_inside(const Engine& engine, const Bounds& bounds) {
  const auto inside = [&](const auto* body) { return bounds.contains(Engine::place_of(body)); };
  return static_cast<double>(std::ranges::count_if(engine.bodies, inside)) /
         static_cast<double>(engine.bodies.size());
}

/// Ours is a whole turn of the loop: ticks, snapshot, statistics, and the recording with its hash.
void whole_step(benchmark::State& state) {
  Settings settings = contact_settings(static_cast<int>(state.range(0)));
  settings.mode = Mode::single;
  settings.step = StepPolicy::fixed;
  settings.fps = 0;
  for ([[maybe_unused]] auto pass : state) {
    Runner runner(load_scene("contact"), settings);
    const RunFiles files({}, runner, MeasurementWriter::History::keep);
    runner.frame();
    BareBox2d box2d(*runner.picture().snapshot);
    BareChipmunk chipmunk(*runner.picture().snapshot);

    constexpr int warm_up = 60;
    const std::array<std::function<double()>, 3> steps{[&] {
                                                         const RealClock clock;
                                                         runner.frame();
                                                         return to_ms(clock.now());
                                                       },
                                                       [&] { return step_ms(box2d); },
                                                       [&] { return step_ms(chipmunk); }};
    std::array<std::vector<double>, 3> ms;
    for (int turn = -warm_up; turn < state.range(1); ++turn) {
      for (std::size_t i = 0; i < steps.size(); ++i) {
        if (const double took = steps.at(i)(); turn >= 0) ms.at(i).push_back(took);
      }
    }
    const Bounds& bounds = runner.picture().snapshot->bounds;
    target(state, "baselines_inside_walls",
           std::min(share_inside(box2d, bounds), share_inside(chipmunk, bounds)), 0.99, 1);
    const std::string name = fmt::format("a whole step of {} bodies", settings.objects);
    ratio(name, {"ours", median(ms[0])}, {"bare Box2D", median(ms[1])}, "ms", 0, 1.05);
    ratio(name, {"ours", median(ms[0])}, {"Chipmunk", median(ms[2])}, "ms");
  }
}
BENCHMARK(whole_step)->Args({1080, 2000})->Args({10'000, 300})->Apply(once);

}  // namespace
}  // namespace looplab::bench
