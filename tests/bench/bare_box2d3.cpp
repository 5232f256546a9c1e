#include "engine/physics/box2d3/values.hpp"
#include "tests/bench/bare_engine.hpp"

namespace looplab::bench {
namespace {

using namespace physics::box2d;

class BareBox2d final : public BareEngine {
 public:
  explicit BareBox2d(const Snapshot& start) : scene_(*start.geometry->scene) {
    b2WorldDef world = b2DefaultWorldDef();
    world.gravity = to_box2d(scene_.gravity);
    world.enableSleep = scene_.sleep;
    world.enableContinuous = scene_.settings.ccd;
    world.restitutionThreshold = scene_.crowd->material.restitution_threshold;
    world_ = b2CreateWorld(&world);

    b2BodyDef definition = b2DefaultBodyDef();
    const b2BodyId walls = b2CreateBody(world_, &definition);
    const b2ShapeDef wall_surface = shape_definition(start.bounds.material);
    for (const physics::Wall& wall : physics::walls_of(start.bounds)) {
      const b2Segment line{to_box2d(wall.from), to_box2d(wall.to)};
      b2CreateSegmentShape(walls, &wall_surface, &line);
    }
    definition.type = b2_dynamicBody;
    definition.allowFastRotation = true;
    for (const BodyView& view : start.bodies) {
      definition.position = to_box2d(view.pose.position);
      definition.rotation = rotation_of(view.pose.angle);
      const b2BodyId body = bodies_.emplace_back(b2CreateBody(world_, &definition));
      add_shape(body, shape_definition(scene_.crowd->material), shape_of(view, start));
      b2Body_SetLinearVelocity(body, to_box2d(view.velocity));
    }
  }
  ~BareBox2d() override { b2DestroyWorld(world_); }

  void step() override { b2World_Step(world_, step_s, scene_.velocity_iterations / 2); }

  double energy() const override {
    double sum = 0;
    for (const b2BodyId body : bodies_) {
      sum += b2Body_GetMass(body) * b2LengthSquared(b2Body_GetLinearVelocity(body)) +
             b2Body_GetRotationalInertia(body) * std::pow(b2Body_GetAngularVelocity(body), 2);
    }
    return sum;
  }

  void scale_velocities(float factor) override {
    for (const b2BodyId body : bodies_) {
      b2Body_SetLinearVelocity(body, b2MulSV(factor, b2Body_GetLinearVelocity(body)));
      b2Body_SetAngularVelocity(body, factor * b2Body_GetAngularVelocity(body));
    }
  }

  int count_inside(const Bounds& bounds) const override {
    return static_cast<int>(std::ranges::count_if(bodies_, [&](b2BodyId body) {
      return bounds.contains(from_box2d(b2Body_GetPosition(body)));
    }));
  }

 private:
  const Scene& scene_;
  b2WorldId world_{};
  std::vector<b2BodyId> bodies_;
};

}  // namespace

std::unique_ptr<BareEngine> make_bare_box2d(const Snapshot& start) {
  return std::make_unique<BareBox2d>(start);
}

}  // namespace looplab::bench
