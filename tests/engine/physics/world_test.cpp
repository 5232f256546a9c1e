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

}  // namespace
}  // namespace looplab::test
