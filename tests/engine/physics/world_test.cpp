#include "engine/physics/world.hpp"

#include <gmock/gmock.h>

#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

const Scene weightless{.gravity = {0, 0}};

BodySpec ball(Vec2 position, Vec2 velocity = {}) {
  return {.pose = {position}, .velocity = velocity, .shapes = {Circle{0.25F}}};
}

void step(World& world, double seconds, int times = 1) {
  for (int i = 0; i < times; ++i) world.solve(Seconds(seconds));
  world.read_back();
}

TEST(World, AnOldIdNeverNamesANewBody) {
  World world(weightless);
  const BodyId old = world.create(ball({0, 0}));
  const BodyId other = world.create(ball({5, 0}));
  world.destroy(old);
  const BodyId fresh = world.create(ball({1, 0}));
  ASSERT_EQ(fresh.index, old.index);

  world.destroy(old);
  world.grab(old, {});
  EXPECT_EQ(world.find(old), nullptr);
  EXPECT_FALSE(world.held());
  EXPECT_EQ(world.find(fresh)->pose.position.x, 1);
  EXPECT_EQ(world.find(other)->pose.position.x, 5);
}

TEST(World, RefusesAThreadThatDoesNotOwnIt) {
  World world(weightless);
  std::jthread([&] {
    EXPECT_THAT(message_of(ErrorCode::wrong_thread, [&] { step(world, 0.1); }),
                testing::HasSubstr("does not own"));
    world.bind_to_this_thread();
    step(world, 0.1);
  }).join();
  EXPECT_THROW(world.bodies(), Error);
}

TEST(World, ALongStepTunnelsUnlessCollisionIsContinuous) {
  for (const bool continuous : {false, true}) {
    World world(weightless);
    world.set_walls({});
    world.set_continuous(continuous);
    const BodyId id = world.create(ball({13.5F, 0}, {10, 0}));
    step(world, 0.1);
    EXPECT_EQ(Bounds{}.contains(world.find(id)->centre), continuous);
  }
}

TEST(World, Box2DSlowsABodyToTwoMetresAStep) {
  World world(weightless);
  const BodyId id = world.create(ball({0, 0}, {100, 0}));
  step(world, 0.1);
  EXPECT_NEAR(world.find(id)->velocity.x, 20, 1e-3);
}

TEST(World, AHeldBodyFollowsButStillMeetsTheWalls) {
  World world(weightless);
  world.set_walls({});
  const BodyId id = world.create(ball({12, 0}));
  world.grab(id, {});
  world.pull_towards({14.2F, 0});
  step(world, 1.0 / 60, 120);
  EXPECT_NEAR(world.find(id)->centre.x, 13.75, 0.05);

  world.destroy(id);
  EXPECT_FALSE(world.held());
}

}  // namespace
}  // namespace looplab::test
