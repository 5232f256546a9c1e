// What every back end must do with each kind of joint.
#include "tests/engine/physics/contract.hpp"

namespace looplab::test {
namespace {

constexpr float quarter_turn = 90 * degree;

BodySpec square_at(Vec2 position) { return {.pose = {position}, .shapes = {make_box({1, 1})}}; }

TEST_P(EachBackend, AHingeAndARopeSwingWithAPendulumsPeriod) {
  world.set_options({});
  const BodyId hinged = world.create(ball({}, {0.3F, 0}));
  const BodyId hung = world.create(ball({5, 0}, {0.3F, 0}));
  world.create_joint({.id = 1, .anchor = {0, 4}, .base_anchor = {0, 4}}, hinged, {});
  world.create_joint({.id = 2, .kind = JointKind::rope, .base_anchor = {5, 4}, .length = 4}, hung,
                     {});
  run(2 * std::numbers::pi * std::sqrt(4.0 / 10), 480);
  EXPECT_NEAR(get(hinged).centre.x, 0, 0.005);
  EXPECT_NEAR(get(hung).centre.x, 5, 0.005);
  EXPECT_NEAR(get(hinged).velocity.x, 0.3, 0.01);
  EXPECT_NEAR(get(hung).velocity.x, 0.3, 0.01);
}

TEST_P(EachBackend, ARopeIsSlackUntilItsLength) {
  const BodyId id = world.create(ball({1, 0}, {1, 0}));
  world.create_joint({.id = 1, .kind = JointKind::rope, .length = 3}, id, {});
  run(1);
  EXPECT_NEAR(get(id).centre.x, 2, 1e-3);
  run(1.2);
  EXPECT_NEAR(get(id).centre.x, 3, 0.03);
}

TEST_P(EachBackend, ABodyOnASlackRopeFallsEvenInTheLongestSteps) {
  world.set_options({});
  const BodyId id = world.create(ball({1, 0}));
  world.create_joint({.id = 1, .kind = JointKind::rope, .length = 100}, id, {});
  run(3, 1);
  EXPECT_LT(get(id).centre.y, -5);
}

TEST_P(EachBackend, EitherKindOfSpringHasItsPeriodItsEnergyAndItsDamping) {
  for (const bool plain : {false, true}) {
    for (const float damping : {0.0F, 1.0F}) {
      const BodyId id = world.create(square_at({6, 0}));
      world.create_joint({.id = 1,
                          .kind = JointKind::spring,
                          .length = 5,
                          .stiffness = 25,
                          .damping = damping,
                          .plain_force = plain},
                         id, {});
      EXPECT_NEAR(world.spring_energy(), 12.5, 1e-4);
      const double period = 2 * std::numbers::pi / std::sqrt(25 - damping * damping / 4);
      run(period, 2000);
      EXPECT_NEAR(get(id).centre.x - 5, std::exp(-damping / 2 * period), 0.02);
      world.destroy(id);
      EXPECT_EQ(world.spring_energy(), 0);
    }
  }
}

TEST_P(EachBackend, AStrongDamperLetsASpringCreepAtItsTrueRate) {
  for (const float damping : {150.0F, 1500.0F}) {
    const BodyId id = world.create(square_at({3, 0}));
    world.create_joint(
        {.id = 1, .kind = JointKind::spring, .length = 2, .stiffness = 50, .damping = damping}, id,
        {});
    run(3);
    EXPECT_NEAR(get(id).centre.x, 2 + std::exp(-3 * 50 / damping), 0.005) << damping;
    world.destroy(id);
  }
}

TEST_P(EachBackend, AJointThatStartsOutOfPlaceIsClosedAndGivesNoEnergy) {
  const Vec2 end{-1, 0};
  for (const JointSpec& joint : std::vector<JointSpec>{
           {.id = 1, .anchor = end, .base_anchor = end, .limits = JointLimits{1, 3}},
           {.id = 2, .anchor = end, .base_anchor = {0, 2}},
           {.id = 3, .kind = JointKind::slider, .limits = JointLimits{2, 9}},
           {.id = 4, .kind = JointKind::rope, .base_anchor = {4, 0}, .length = 2},
           {.id = 5, .kind = JointKind::weld, .angle = 1}}) {
    const BodyId bar = world.create({.shapes = {make_box({2, 0.2F})}});
    const BodyId tip = world.create(ball({1, 0}));
    world.create_joint(joint, bar, {});
    world.create_joint({.id = 9, .base = 1, .base_anchor = {1, 0}}, tip, bar);
    for (const char* when : {"made", "put back"}) {
      run(2);
      SCOPED_TRACE(testing::Message() << "joint " << joint.id << ", " << when);
      EXPECT_LT(get(bar).kinetic_energy() + get(tip).kinetic_energy(), 1e-4);
      EXPECT_LT(world.largest_joint_error(), 0.01);
      if (joint.id == 1 || joint.id == 5) {
        EXPECT_NEAR(get(bar).pose.angle, 1, 0.04);  // Box2D allows 2°
      }
      world.teleport(bar, {});
      world.teleport(tip, {{1, 0}});
    }
    world.destroy(bar);
    world.destroy(tip);
  }
}

TEST_P(EachBackend, AMotorDrivesEitherWayUpToItsLimit) {
  for (const float speed : {2.0F, -2.0F}) {
    const BodyId wheel = world.create(square_at({}));
    const BodyId lift = world.create(square_at({5, 0}));
    world.create_joint({.id = 1, .motor = JointMotor{speed}, .limits = JointLimits{-7, 7}}, wheel,
                       {});
    world.create_joint({.id = 2,
                        .kind = JointKind::slider,
                        .base_anchor = {5, 0},
                        .direction = quarter_turn,
                        .motor = JointMotor{speed, 100},
                        .limits = JointLimits{-3, 3}},
                       lift, {});
    run(1, 240);
    EXPECT_NEAR(get(wheel).pose.angle, speed, 0.02);
    EXPECT_NEAR(get(lift).centre.y, speed, 0.04);
    run(4, 240);
    EXPECT_NEAR(get(wheel).pose.angle, 3.5 * speed, 0.05);
    EXPECT_LT(length(get(lift).centre - Vec2{5, 1.5F * speed}), 0.02);
    world.destroy(wheel);
    world.destroy(lift);
  }
}

TEST_P(EachBackend, AMotorHasNoMoreThanItsStrength) {
  const BodyId wheel = world.create(square_at({}));
  const BodyId lift = world.create(square_at({5, 0}));
  world.create_joint({.id = 1, .motor = JointMotor{100, 0.5F}}, wheel, {});
  world.create_joint(
      {.id = 2, .kind = JointKind::slider, .base_anchor = {5, 0}, .motor = JointMotor{100, 2}},
      lift, {});
  run(1);
  EXPECT_NEAR(get(wheel).spin, 0.5 / get(wheel).inertia, 0.01);
  EXPECT_NEAR(get(lift).velocity.x, 2, 0.01);
}

TEST_P(EachBackend, ASlowMotorDoesNotSleep) {
  const BodyId wheel = world.create(square_at({}));
  world.create_joint({.id = 1, .motor = JointMotor{0.01F}}, wheel, {});
  run(10);
  EXPECT_NEAR(get(wheel).pose.angle, 0.1, 1e-3);
}

TEST_P(EachBackend, AWeldAndALockedSliderHoldThroughAChangeOfType) {
  world.set_options({});
  const BodyId welded = world.create({.pose = {{1, 0}, 1}, .shapes = {make_box({1, 1})}});
  const BodyId locked = world.create(square_at({5, 0}));
  JointSpec weld = joint_between(JointKind::weld, get(welded).pose, {}, {}, {});
  weld.id = 1;
  world.create_joint(weld, welded, {});
  world.create_joint({.id = 2,
                      .kind = JointKind::slider,
                      .base_anchor = {5, 0},
                      .direction = quarter_turn,
                      .limits = JointLimits{0, 0}},
                     locked, {});
  for (const BodyType type : {BodyType::fixed, BodyType::kinematic, BodyType::dynamic}) {
    world.rebuild(welded, {.type = type, .shapes = {make_box({1, 1})}});
    run(1);
    EXPECT_LT(length(get(welded).centre - Vec2{1, 0}), 0.02);
    EXPECT_NEAR(get(welded).pose.angle, 1, 0.02);
    EXPECT_LT(length(get(locked).centre - Vec2{5, 0}), 0.02);
  }
  world.destroy_joint(1);
  run(1);
  EXPECT_LT(get(welded).centre.y, -4);
}

TEST_P(EachBackend, JoinedBodiesCollideOnlyIfTheJointSaysSo) {
  for (const bool collide : {false, true}) {
    const BodyId a = world.create(ball({-1, 0.1F}, {2, 0}));
    const BodyId b = world.create(ball({}));
    world.create_joint(
        {.id = 1, .kind = JointKind::rope, .base = 1, .collide = collide, .length = 9}, a, b);
    run(1);
    EXPECT_EQ(get(b).velocity.x > 0.5, collide);
    world.destroy(b);
    world.destroy(a);
  }
}

/// A place in a row of balls that do not touch.
Vec2 peg(int number) { return {static_cast<float>(number), 0}; }

TEST_P(EachBackend, JointsOfOneBaseCanBeRemadeAndRemovedInAnyOrder) {
  constexpr int count = 200;
  world.set_options({});
  const BodySpec board{.type = BodyType::fixed, .pose = {{0, 9}}, .shapes = {Circle{1}}};
  const BodyId base = world.create(board);
  std::vector<BodyId> balls;
  const auto hinge = [&](int i, std::optional<JointMotor> motor) {
    world.create_joint({.id = i, .base = 1, .base_anchor = peg(i) - Vec2{0, 9}, .motor = motor},
                       balls[i], base);
  };
  for (int i = 0; i < count; ++i) {
    balls.push_back(world.create(ball(peg(i))));
    hinge(i, i % 4 == 0 ? std::optional(JointMotor{}) : std::nullopt);
  }
  run(1);
  ASSERT_FALSE(get(balls[0]).asleep);
  ASSERT_TRUE(get(balls[1]).asleep);

  for (int turn = 0; turn < count; ++turn) {
    const int i = turn * 77 % count;
    if (i % 3 == 0) world.destroy_joint(i);
    if (i % 3 == 1) hinge(i, JointMotor{.speed = -3});
  }
  world.rebuild(base, board);
  run(1);
  for (int i = 0; i < count; ++i) {
    SCOPED_TRACE(i);
    EXPECT_NEAR(get(balls[i]).centre.y, i % 3 == 0 ? -5 : 0, 0.2);
    EXPECT_NEAR(get(balls[i]).spin, i % 3 == 1 ? -3 : (i % 4 == 0 ? 2 : 0), 0.01);
  }

  world.destroy(base);
  world.wake_all();
  run(1);
  for (const BodyId id : balls) EXPECT_LT(get(id).centre.y, -4);
}

TEST_P(EachBackend, ABodyWithManyJointsCollidesWithWhatTheyAllow) {
  constexpr int count = 150;
  const BodyId bar = world.create(
      {.type = BodyType::fixed, .pose = {{0, 1}}, .shapes = {make_box({4 * count, 0.2F})}});
  std::vector<BodyId> balls;
  for (int i = 0; i < count; ++i) {
    balls.push_back(world.create(ball(peg(i), {0, 2})));
    // Tied to the bar and passing it, tied to it and hitting it, or tied to the world.
    world.create_joint(
        {.id = i,
         .kind = JointKind::rope,
         .base = i % 3 == 2 ? 0 : 1,
         .base_anchor = peg(i) - Vec2{0, 3},  // off its path, as a rope has a least length
         .collide = i % 3 == 1,
         .length = 9},
        balls.back(), bar);
  }
  run(1);
  for (int i = 0; i < count; ++i) EXPECT_EQ(get(balls[i]).centre.y > 1, i % 3 == 0) << i;
}

}  // namespace
}  // namespace looplab::test
