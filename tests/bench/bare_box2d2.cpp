#include "engine/physics/box2d2/values.hpp"
#include "tests/bench/bare_engine.hpp"

namespace looplab::bench {
namespace {

using namespace physics;

class BareBox2d final : public BareEngine {
 public:
  explicit BareBox2d(const Snapshot& start) : scene_(*start.geometry->scene) {
    world_.SetAllowSleeping(scene_.sleep);
    world_.SetContinuousPhysics(scene_.settings.ccd);
    b2BodyDef definition;
    b2Body& walls = *world_.CreateBody(&definition);
    for (const Wall& wall : walls_of(start.bounds)) {
      b2EdgeShape line;
      line.SetTwoSided(to_box2d(wall.from), to_box2d(wall.to));
      add_fixture(walls, line, start.bounds.material);
    }
    definition.type = b2_dynamicBody;
    for (const BodyView& view : start.bodies) {
      definition.position = to_box2d(view.pose.position);
      definition.angle = view.pose.angle;
      b2Body& body = *bodies_.emplace_back(world_.CreateBody(&definition));
      with_box2d_shape(shape_of(view, start), [&](const b2Shape& shape) {
        add_fixture(body, shape, scene_.crowd->material);
      });
      body.SetLinearVelocity(to_box2d(view.velocity));
    }
  }

  void step() override {
    world_.Step(step_s, scene_.velocity_iterations, scene_.position_iterations);
  }

  double energy() const override {
    double sum = 0;
    for (const b2Body* body : bodies_) {
      sum += body->GetMass() * body->GetLinearVelocity().LengthSquared() +
             body->GetInertia() * std::pow(body->GetAngularVelocity(), 2);
    }
    return sum;
  }

  void scale_velocities(float factor) override {
    for (b2Body* body : bodies_) {
      body->SetLinearVelocity(factor * body->GetLinearVelocity());
      body->SetAngularVelocity(factor * body->GetAngularVelocity());
    }
  }

  int count_inside(const Bounds& bounds) const override {
    return static_cast<int>(std::ranges::count_if(bodies_, [&](const b2Body* body) {
      return bounds.contains(from_box2d(body->GetPosition()));
    }));
  }

 private:
  const Scene& scene_;
  b2World world_{{0, 0}};
  std::vector<b2Body*> bodies_;
};

}  // namespace

std::unique_ptr<BareEngine> make_bare_box2d(const Snapshot& start) {
  return std::make_unique<BareBox2d>(start);
}

}  // namespace looplab::bench
