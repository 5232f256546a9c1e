#include "app/render/body_mesh.hpp"

#include <gtest/gtest.h>

#include "engine/core/random.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

TEST(BodyMesh, HasATriangleForEachEdgeInView) {
  const Runner runner(contact(), settings_with("objects=4"));
  Projection projection = Camera().project({}, {{0, 40}, {900, 500}});
  BodyMesh mesh;
  mesh.build(runner.picture(), projection);
  EXPECT_EQ(mesh.indices().size(), 3 * (3 + 4 + 3 + 4));
  projection.origin.x += 5000;
  mesh.build(runner.picture(), projection);
  EXPECT_TRUE(mesh.indices().empty());
}

TEST(BodyMesh, EachCornerIsWhereThePoseAndTheCameraPutIt) {
  const Polygon box = make_box({2, 2});
  Snapshot snapshot{.geometry = std::make_shared<Geometry>(Geometry{{{box}}}), .bodies = {{}}};
  const Projection projection{{{}, {800, 800}}, {400, 400}, 300};
  BodyMesh mesh;
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const Pose pose{{random.between(-1, 1), random.between(-1, 1)},
                    random.between(-1, 1) * (i % 2 == 0 ? 7.0F : 1e6F)};
    snapshot.bodies[0].pose = pose;
    mesh.build({&snapshot}, projection);
    ASSERT_EQ(mesh.indices().size(), 12);
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const Vec2 with_rim = box.points[corner] * (300.5F / 300);
      ASSERT_LT(length(mesh.vertices()[corner + 1].position -
                       projection.to_window(pose.to_world(with_rim))),
                0.002)
          << pose.angle;
    }
  }
}

}  // namespace
}  // namespace looplab::test
