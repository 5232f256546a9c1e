// Bodies on top of each other: placing them, and a world that pauses itself for having too many.
#include <gmock/gmock.h>

#include "engine/core/random.hpp"
#include "engine/physics/occupancy.hpp"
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
