// Bodies on top of each other: placing them, and a world that pauses itself for having too many.
#include <gmock/gmock.h>

#include "engine/core/random.hpp"
#include "engine/physics/occupancy.hpp"
#include "engine/physics/world.hpp"
#include "tests/support/property.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

std::shared_ptr<const Scene> heap_of(int bodies) {
  std::string list;
  for (int i = 0; i < bodies; ++i) list += "{},";
  return scene_with(R"("bodies": [)" + list + "]");
}

TEST(Pairs, AScenePastTheLimitOpensAndIsNotStepped) {
  // 2828 bodies on one spot make 3,997,378 pairs, and 2829 make 4,000,206.
  EXPECT_EQ(Runner(heap_of(2828), settings_with()).refusal(), std::nullopt);
  Runner runner(heap_of(2829), settings_with());
  EXPECT_THAT(message_of(ErrorCode::not_finite, [&] { runner.advance_to(1s); }),
              HasSubstr("More than 4,000,000 pairs"));
  EXPECT_EQ(runner.picture().snapshot->bodies.size(), 2829);
  EXPECT_EQ(runner.meter().progress().steps, 0);

  ASSERT_TRUE(runner.post(EditScene{heap_of(2)}));
  runner.set_paused(false);
  runner.advance_to(1s);
  EXPECT_GT(runner.meter().progress().steps, 50);

  ASSERT_TRUE(runner.post(EditScene{heap_of(3000)}));
  EXPECT_THAT(message_of(ErrorCode::not_finite, [&] { runner.advance_to(2s); }),
              HasSubstr("pairs"));
}

/// Small balls in a square about the origin, which do not touch.
std::vector<BodySpec> spaced_balls(int side) {
  std::vector<BodySpec> balls;
  for (int i = 0; i < side * side; ++i) {
    const auto [row, column] = std::div(i, side);
    const Vec2 place{static_cast<float>(2 * column - side), static_cast<float>(2 * row - side)};
    balls.push_back({.pose = {place * 0.02F}, .shapes = {Circle{0.01F}}, .id = i + 1});
  }
  return balls;
}

/// Chipmunk moves the bodies and then pairs them, all within one step.
class ChipmunkPairs : public testing::Test {
 protected:
  std::vector<BodyId> add_spaced_balls(int side) {
    std::vector<BodyId> ids;
    for (const BodySpec& ball : spaced_balls(side)) ids.push_back(world.create(ball));
    return ids;
  }
  void add_static_heap(int count, Vec2 place) {
    for (int i = 0; i < count; ++i)
      world.create({.type = BodyType::fixed, .pose = {place}, .shapes = {Circle{0.01F}}});
  }
  void send_to(std::span<const BodyId> ids, Vec2 place, float seconds) {
    for (const BodyId id : ids)
      world.set_velocity(id, (place - world.find(id)->centre) * (1 / seconds), 0);
  }
  void step(float seconds) {
    world.solve(Seconds(seconds));
    world.read_back();
  }

  World world{{.gravity = {0, 0}}, Rules::current, {EngineKind::chipmunk}};
};

TEST_F(ChipmunkPairs, BodiesThatMeetWithinAStepMakeNoContactsUntilTheyAreThinnedOut) {
  const std::vector<BodyId> balls = add_spaced_balls(54);  // 4,250,070 pairs on one spot
  send_to(balls, {}, 1.0F / 60);
  ASSERT_FALSE(world.has_too_many_pairs());
  step(1.0F / 60);
  EXPECT_GT(world.pairs_in_last_step(), most_pairs);
  EXPECT_TRUE(world.new_contacts().empty());

  for (const BodyId id : balls) world.set_velocity(id, {}, 0);
  world.destroy(balls[0]);
  EXPECT_TRUE(world.has_too_many_pairs());
  for (const BodyId id : std::span(balls).subspan(4)) world.destroy(id);
  EXPECT_FALSE(world.has_too_many_pairs());
  EXPECT_EQ(world.count_overlaps(Circle{0.01F}, {}), 3);
  step(1.0F / 60);
  EXPECT_EQ(world.pairs_in_last_step(), 3);
}

TEST_F(ChipmunkPairs, FewBodiesInLongStepsCountTheirPairsWithStaticOnes) {
  const std::vector<BodyId> balls = add_spaced_balls(38);  // few enough for the sweep
  add_static_heap(2200, {5, 0});
  send_to(balls, {5, 0}, 0.05F);
  ASSERT_FALSE(world.has_too_many_pairs());
  step(0.05F);
  EXPECT_TRUE(world.has_too_many_pairs());
  EXPECT_TRUE(world.new_contacts().empty());
}

TEST_F(ChipmunkPairs, PairsThatCannotCollideCountForLessWithinAStepToo) {
  add_spaced_balls(38);
  add_static_heap(3000, {5, 0});
  world.create({.pose = {{5, 0}}, .shapes = {Circle{0.01F}}});
  step(1.0F / 60);
  EXPECT_EQ(world.pairs_in_last_step(), 3000);
}

TEST_F(ChipmunkPairs, FastBodiesThatOnlyHeadForOneSpotAreSimulated) {
  // Their paths of the next tenth of a second all cross. To store those pairs would take 11 GB.
  const std::vector<BodyId> balls = add_spaced_balls(142);
  for (int i = 0; i < 2; ++i) world.create({.pose = {{9, 0}}, .shapes = {Circle{0.25F}}});
  send_to(balls, {}, 0.09F);
  step(1.0F / 60);
  EXPECT_EQ(world.pairs_in_last_step(), 1);
  EXPECT_FALSE(world.has_too_many_pairs());
}

TEST_F(ChipmunkPairs, ARowLongEnoughToRebuildTheTreeKeepsItsContactsAsItSleepsAndWakes) {
  constexpr int count = 4200;
  for (int i = 0; i < count; ++i)  // each touches the next, by less than would push them apart
    world.create({.pose = {{0.099F * static_cast<float>(i), 0}}, .shapes = {Circle{0.05F}}});
  step(0.01F);
  EXPECT_EQ(world.pairs_in_last_step(), count - 1);
  for (int i = 0; i < 6; ++i) step(0.1F);
  ASSERT_TRUE(world.bodies().back().asleep);

  for (const Body& body : world.bodies()) world.set_velocity(body.id, {0, 5}, 0);
  for (int i = 0; i < 3; ++i) step(0.1F);
  EXPECT_EQ(world.pairs_in_last_step(), count - 1);
}

TEST(Pairs, ARunPausesWhenItsBodiesMeetOnChipmunk) {
  Scene scene{.gravity = {0, 0}};
  scene.bodies = spaced_balls(54);
  for (BodySpec& ball : scene.bodies) ball.velocity = ball.pose.position * -60;
  Runner runner(std::make_shared<const Scene>(scene), settings_with("engine=chipmunk hz=60"));
  EXPECT_EQ(runner.refusal(), std::nullopt);
  EXPECT_THAT(message_of(ErrorCode::not_finite, [&] { runner.advance_to(1s); }),
              HasSubstr("More than 4,000,000 pairs"));

  ASSERT_TRUE(runner.post(EditScene{heap_of(2)}));
  runner.set_paused(false);
  runner.advance_to(1s);
  EXPECT_GT(runner.meter().progress().steps, 50);
}

TEST(Breakdown, TheWorldAndTheLoopAgreeOnAResumeThatCrossesABreakdown) {
  // The scene is too crowded to step, and the resume is sent before the main thread hears of that.
  Runner runner(heap_of(3000), settings_with("hz=100"));
  Display window;
  runner.frame(window);
  runner.clock().sleep_until(11ms);
  ASSERT_TRUE(runner.post(EditScene{heap_of(1)}));
  runner.set_paused(true);
  runner.set_paused(false);
  for (const bool paused : {true, false}) {
    for (int frame = 0; frame < 5; ++frame) runner.frame(window);
    EXPECT_EQ(runner.paused(), paused);
    EXPECT_EQ(runner.picture().snapshot->stamp.paused, paused);
    runner.set_paused(false);
  }
}

TEST(Breakdown, AResumeStraightAfterABreakdownIsNotLost) {
  Runner runner(heap_of(3000), settings_with());
  Display window;
  while (!runner.take_breakdown()) runner.frame(window);
  ASSERT_TRUE(runner.post(EditScene{heap_of(1)}));
  runner.set_paused(false);
  runner.advance_to(1s);
  EXPECT_GT(runner.meter().progress().steps, 50);
}

TEST(Occupancy, CountsTheOverlapsThatTheWorldDoes) {
  const auto scene = scene_with(R"("bodies": [{"shapes": [{"box": [12, 0.5]}, {"circle": 1}]},
      {"shapes": [{"polygon": [[0.1, 0.1], [0.5, 0.1], [0.1, 0.5]]}]},
      {"shapes": [{"box": [0.9, 0.1]}]}, {"shapes": [{"circle": 0.3}]}])");
  std::vector<std::vector<Shape>> forms;
  for (const BodySpec& body : scene->bodies) forms.push_back(body.shapes);
  check_property([&] {
    Random random(*rc::gen::arbitrary<std::uint32_t>());
    const auto anywhere = [&] {
      return Pose{{random.between(-3, 3), random.between(-3, 3)}, random.between(0, 7)};
    };
    World world(*scene);
    const std::size_t first_query = random.below(forms.size() - 1) + 1;
    Occupancy occupancy(forms, first_query, {6, 6});
    for (int i = 0; i < 60; ++i) {
      const std::size_t query = first_query + random.below(forms.size() - first_query);
      const Pose place = anywhere();
      const int count = world.count_overlaps(forms[query][0], place);
      for (const int enough : {1, 2, 3, 999})
        RC_ASSERT(occupancy.count_overlaps(query, place, enough) == std::min(count, enough));
      const std::size_t form = random.below(forms.size());
      const Pose pose = anywhere();
      world.create({.pose = pose, .shapes = forms[form]});
      occupancy.add(form, pose);
    }
  });
}

}  // namespace
}  // namespace looplab::test
