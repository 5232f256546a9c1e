// What every back end must do, seen through World: bodies, contacts and ground.
#include <gmock/gmock.h>

#include "tests/engine/physics/contract.hpp"

namespace looplab::test {
namespace {

using testing::FloatNear;

INSTANTIATE_TEST_SUITE_P(Contract, EachBackend, testing::ValuesIn(all_engines), engine_name);

TEST_P(EachBackend, MassCentreAndInertiaFollowFromTheShapes) {
  const Polygon right{{{1, -1}, {3, -1}, {3, 1}, {1, 1}}};
  const Body& body = get(world.create({.pose = {{5, 0}, 90 * degree},
                                       .velocity = {1, 2},
                                       .spin = 3,
                                       .material = {.density = 2},
                                       .shapes = {make_box({2, 2}), right}}));
  // Together they are a box of 4 by 2 m, whose centre is 1 m along the body's x axis.
  EXPECT_NEAR(body.mass, 16, 1e-4);
  EXPECT_NEAR(body.inertia, 16.0 * (4 * 4 + 2 * 2) / 12, 1e-3);
  EXPECT_LT(length(body.centre - Vec2{5, 1}), 1e-5);
  EXPECT_EQ(body.velocity, (Vec2{1, 2}));
  EXPECT_EQ(body.spin, 3);
  EXPECT_NEAR(get(world.create(ball({}))).mass, std::numbers::pi / 16, 1e-6);
}

TEST_P(EachBackend, TheSmallestShapesKeepTheirSize) {
  EXPECT_NEAR(get(world.create({.shapes = {make_box({0.01F, 0.01F})}})).mass, 1e-4, 1e-8);
}

TEST_P(EachBackend, AFreeBodyKeepsItsMotionAndCountsWholeTurns) {
  const BodyId slow = world.create({.velocity = {2, 1}, .spin = -7, .shapes = {make_box({1, 1})}});
  const BodyId fast = world.create({.pose = {{0, -5}}, .spin = 40, .shapes = {Circle{1}}});
  run(2);
  EXPECT_LT(length(get(slow).pose.position - Vec2{4, 2}), 1e-3);
  EXPECT_NEAR(get(slow).pose.angle, -14, 0.01);
  EXPECT_NEAR(get(slow).pose.angle - get(slow).previous.angle, -7.0 / 60, 1e-3);
  EXPECT_NEAR(get(fast).pose.angle, 80, 1);
}

TEST_P(EachBackend, GravityMovesOnlyDynamicBodies) {
  world.set_options({});
  const BodyId falling = world.create(ball({}));
  const BodyId fixed = world.create(
      {.type = BodyType::fixed, .pose = {{3, 0}}, .velocity = {1, 0}, .shapes = {Circle{1}}});
  const BodyId moved = world.create(
      {.type = BodyType::kinematic, .pose = {{-3, 0}}, .velocity = {0, 1}, .shapes = {Circle{1}}});
  run(1);
  EXPECT_NEAR(get(falling).velocity.y, -10, 1e-3);
  EXPECT_NEAR(get(falling).centre.y, -5, 0.09);  // within half a step's fall
  EXPECT_EQ(get(fixed).pose.position, (Vec2{3, 0}));
  EXPECT_NEAR(get(moved).pose.position.y, 1, 1e-4);
  EXPECT_FALSE(get(fixed).dynamic() || get(moved).dynamic());
}

TEST_P(EachBackend, TheBouncierOfTwoMaterialsDecidesAndAContactIsReportedOnce) {
  BodySpec bouncy = ball({-1, 0}, {4, 0});
  bouncy.material.restitution = 0.5F;
  const BodyId a = world.create(bouncy);
  const BodyId b = world.create(ball({}));
  int reports = 0;
  for (int i = 0; i < 30; ++i) {
    run(1.0 / 60);
    for (const Contact& contact : world.new_contacts())
      reports += contact.a == a ? int{contact.b == b} : int{contact.a == b && contact.b == a};
  }
  EXPECT_EQ(reports, 1);
  EXPECT_NEAR(get(a).velocity.x, 1, 0.01);
  EXPECT_NEAR(get(b).velocity.x, 3, 0.01);
  EXPECT_TRUE(world.has_had_lossy_contact());
}

TEST_P(EachBackend, AnImpactUnderTheThresholdDoesNotBounceAndIsCounted) {
  world.set_walls({});
  BodySpec slow = ball({13.5F, 0}, {0.7F, 0});
  slow.material.restitution = 1;
  const BodyId id = world.create(slow);
  int unbounced = 0;
  for (int i = 0; i < 60; ++i) {
    run(1.0 / 60);
    unbounced += world.unbounced_impacts();
    EXPECT_TRUE(world.new_contacts().empty());  // a wall is no body
  }
  EXPECT_EQ(unbounced, 1);
  EXPECT_NEAR(get(id).velocity.x, 0, 0.02);
}

TEST_P(EachBackend, FrictionIsTheGeometricMeanOfTwoMaterials) {
  world.set_options({});
  world.set_walls({.material = {.friction = 0.9F}});
  const BodyId id = world.create({.pose = {{0, floor_y + 0.1F}},
                                  .velocity = {6, 0},
                                  .material = {.friction = 0.1F},
                                  .shapes = {make_box({1, 0.2F})}});
  run(1);
  EXPECT_NEAR(get(id).velocity.x, 6 - 0.3 * 10, 0.1);
}

TEST_P(EachBackend, ABodyRestsOnEitherKindOfWallFallsAsleepAndWakes) {
  world.set_options({});
  const BodyId id = world.create({.pose = {{0, floor_y + 1}}, .shapes = {make_box({1, 1})}});
  for (const float thickness : {0.0F, 0.5F}) {
    world.set_walls({.wall = thickness});
    EXPECT_FALSE(get(id).asleep);
    run(3);
    EXPECT_TRUE(get(id).asleep);
    EXPECT_EQ(get(id).velocity, Vec2{});
    EXPECT_NEAR(get(id).centre.y, floor_y + 0.5, 0.02);

    std::vector<ContactPoint> points;
    world.find_contact_points(points);
    ASSERT_EQ(points.size(), 2);
    EXPECT_NEAR(points[0].point.y, floor_y, 0.02);
    EXPECT_NEAR(std::abs(points[0].normal.y), 1, 1e-3);
  }
}

TEST_P(EachBackend, NothingSleepsThatDriftsOrFallsSlowly) {
  const BodyId id = world.create(ball({}, {0.005F, 0}));
  run(10);
  EXPECT_NEAR(get(id).centre.x, 0.05, 1e-4);
  world.set_velocity(id, {}, 0);
  world.set_options({.gravity = {0, -0.01F}});
  run(10);
  EXPECT_NEAR(get(id).velocity.y, -0.1, 1e-4);
}

TEST_P(EachBackend, WhatABodySleptOnCanBeTakenAway) {
  world.set_options({});
  world.set_walls({});
  const BodyId under = world.create({.pose = {{0, floor_y + 0.5F}}, .shapes = {make_box({1, 1})}});
  const BodyId over = world.create({.pose = {{0, floor_y + 1.5F}}, .shapes = {make_box({1, 1})}});
  run(3);
  ASSERT_TRUE(get(over).asleep);
  world.destroy(under);
  run(2);
  EXPECT_NEAR(get(over).centre.y, floor_y + 0.5, 0.02);
}

TEST_P(EachBackend, ContactsAndQueriesOutlastChangesOfStepLength) {
  world.set_options({});
  world.set_walls({.wall = 1});
  const BodyId under = world.create({.pose = {{0, floor_y + 0.5F}}, .shapes = {make_box({1, 1})}});
  const BodyId over = world.create({.shapes = {make_box({1, 1})}});
  for (const double hz : {20, 120, 20}) {
    world.teleport(over, {{5, 5}});
    EXPECT_EQ(world.count_overlaps(Circle{0.1F}, {{5, 5}}), 1);
    world.teleport(over, {{0, floor_y + 1.55F}});
    run(3, hz);
    EXPECT_NEAR(get(over).centre.y - get(under).centre.y, 1, 0.03) << hz;
  }
}

TEST_P(EachBackend, ALongStepTunnelsUnlessTheEngineSaysThatItSweeps) {
  world.set_walls({});
  for (const bool continuous : {false, true}) {
    world.set_continuous(continuous);
    const BodyId id = world.create(ball({13.5F, 0}, {10, 0}));
    world.solve(Seconds(0.1));
    world.read_back();
    EXPECT_EQ(Bounds{}.contains(get(id).centre),
              continuous && about(GetParam()).no_continuous_collision.empty());
  }
}

TEST_P(EachBackend, ItLimitsSpeedAsItSays) {
  const BodyId id = world.create(ball({}, {1000, 0}));
  run(1.0 / 60);
  const EngineAbout& engine = about(GetParam());
  EXPECT_THAT(
      get(id).velocity.x,
      FloatNear(std::min({1000.0F, engine.longest_move_m * 60, engine.top_speed_m_s}), 0.1F));
}

TEST_P(EachBackend, GroundHoldsFromAboveLetsThroughFromBelowAndCanBeReplaced) {
  world.set_options({});
  // What is solid lies on the left, so a floor runs from right to left.
  const std::array floor{GroundEdge{{9, 0}, {5, 0}, {-5, 0}, {-9, 0}}};
  world.set_ground(3, floor, {});
  const BodyId id = world.create(ball({0, -1}, {0, 7}));
  run(3);
  EXPECT_NEAR(get(id).centre.y, 0.25, 0.02);
  world.set_ground(3, {}, {});
  world.wake_all();
  run(1);
  EXPECT_LT(get(id).centre.y, -4);
}

TEST_P(EachBackend, ABodyCanBeMovedAndRebuiltInMidRun) {
  const BodyId id = world.create(ball({}, {1, 0}));
  run(1);
  world.teleport(id, {{-4, 2}, 10});
  EXPECT_EQ(get(id).previous, get(id).pose);
  EXPECT_EQ(world.count_overlaps(Circle{0.1F}, {{-4, 2.3F}}), 1);
  EXPECT_EQ(world.count_overlaps(Circle{0.1F}, {{1, 0}}), 0);

  world.rebuild(id, {.shapes = {make_box({2, 1})}});
  run(1);
  EXPECT_NEAR(get(id).mass, 2, 1e-5);
  EXPECT_LT(length(get(id).pose.position - Vec2{-3, 2}), 1e-3);
  EXPECT_NEAR(get(id).pose.angle, 10, 1e-4);

  world.rebuild(id, {.type = BodyType::fixed, .shapes = {make_box({2, 1})}});
  run(1);
  EXPECT_FALSE(get(id).dynamic());
  EXPECT_NEAR(get(id).pose.position.x, -3, 1e-3);
}

TEST_P(EachBackend, AHeldBodyFollowsIsNotScaledAndStillMeetsTheWalls) {
  world.set_walls({});
  const BodyId held = world.create(ball({12, 0}, {0, 1}));
  const BodyId free = world.create(ball({}, {0, 1}));
  world.grab(held, {});
  world.scale_free_velocities(2);
  EXPECT_EQ(get(held).velocity.y, 1);
  world.pull_towards({13.9F, 0});
  run(2);
  EXPECT_NEAR(get(held).centre.x, 13.75, 0.08);
  EXPECT_NEAR(get(free).centre.y, 4, 1e-3);
  world.destroy(held);
  EXPECT_FALSE(world.held());
  run(1);
}

TEST_P(EachBackend, AHeapHasTooManyPairsUntilItIsThinnedOut) {
  std::vector<BodyId> heap(3000);
  for (BodyId& id : heap) id = world.create(ball({}));
  EXPECT_TRUE(world.has_too_many_pairs());
  for (const BodyId id : std::span(heap).first(2998)) world.destroy(id);
  EXPECT_FALSE(world.has_too_many_pairs());
  run(1.0 / 60);
  EXPECT_EQ(world.pairs_in_last_step(), 1);
}

}  // namespace
}  // namespace looplab::test
