#include "engine/physics/chipmunk/values.hpp"
#include "tests/bench/bare_engine.hpp"

namespace looplab::bench {
namespace {

using namespace physics::chipmunk;

class BareChipmunk final : public BareEngine {
 public:
  explicit BareChipmunk(const Snapshot& start) {
    cpSpaceSetCollisionSlop(space_, slop_m);
    cpSpaceSetIterations(space_, start.geometry->scene->velocity_iterations);
    for (const physics::Wall& wall : physics::walls_of(start.bounds)) {
      add(cpSegmentShapeNew(cpSpaceGetStaticBody(space_), to_chipmunk(wall.from),
                            to_chipmunk(wall.to), 0));
    }
    for (const BodyView& view : start.bodies) {
      cpBody* body = bodies_.emplace_back(cpSpaceAddBody(space_, cpBodyNew(0, 0)));
      cpBodySetPosition(body, to_chipmunk(view.pose.position));
      cpBodySetAngle(body, view.pose.angle);
      std::vector<cpVect> corners;
      for (const Vec2 point : corners_of(shape_of(view, start)))
        corners.push_back(to_chipmunk(point));
      cpShapeSetDensity(add(cpPolyShapeNew(body, static_cast<int>(corners.size()), corners.data(),
                                           cpTransformIdentity, 0)),
                        1);
      cpBodySetVelocity(body, to_chipmunk(view.velocity));
    }
  }
  ~BareChipmunk() override {
    cpSpaceFree(space_);
    std::ranges::for_each(shapes_, cpShapeFree);
    std::ranges::for_each(bodies_, cpBodyFree);
  }

  void step() override { cpSpaceStep(space_, step_s); }

  double energy() const override {
    double sum = 0;
    for (const cpBody* body : bodies_) sum += cpBodyKineticEnergy(body);
    return sum;
  }

  void scale_velocities(float factor) override {
    for (cpBody* body : bodies_) {
      cpBodySetVelocity(body, cpvmult(cpBodyGetVelocity(body), factor));
      cpBodySetAngularVelocity(body, cpBodyGetAngularVelocity(body) * factor);
    }
  }

  int count_inside(const Bounds& bounds) const override {
    return static_cast<int>(std::ranges::count_if(bodies_, [&](const cpBody* body) {
      return bounds.contains(from_chipmunk(cpBodyGetPosition(body)));
    }));
  }

 private:
  cpShape* add(cpShape* shape) {
    cpShapeSetElasticity(shape, 1);
    return shapes_.emplace_back(cpSpaceAddShape(space_, shape));
  }

  cpSpace* space_ = cpSpaceNew();
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
};

}  // namespace

std::unique_ptr<BareEngine> make_bare_chipmunk(const Snapshot& start) {
  return std::make_unique<BareChipmunk>(start);
}

}  // namespace looplab::bench
