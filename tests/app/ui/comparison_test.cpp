#include "app/ui/side_by_side/comparison.hpp"

#include <gtest/gtest.h>

#include "engine/scene/scene_file.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

TEST(Comparison, ItsThreadedLoopStartsAtTheRateThatTheSceneNeeds) {
  EXPECT_EQ(Comparison::usual(load_scene("pinball"), {}).loops.at(1).hz, 240);
}

TEST(Comparison, LoadIsSharedAndTheLoopIsNot) {
  Comparison comparison(Comparison::usual(contact(), settings_with()));
  Settings changed = comparison.settings(1);
  changed.frame_cost_ms = 40;
  changed.hz = 100;
  comparison.configure(1, changed);
  comparison.advance(2s);

  EXPECT_NEAR(comparison.loop(0).last_row().sim_fps, 25, 1e-6);
  EXPECT_NEAR(comparison.loop(1).last_row().sim_fps, 100, 1e-6);
  EXPECT_NEAR(comparison.loop(1).last_row().main_fps, 25, 1e-6);
  EXPECT_NE(comparison.preset(0), nullptr);
  EXPECT_EQ(comparison.preset(1), nullptr);
}

TEST(Comparison, EachLoopMarksItsOwnEscapesAndTheBodiesFlyOn) {
  Comparison comparison(Comparison::usual(contact(), settings_with("frame-cost=150 objects=360")));
  comparison.advance(3s);
  const Snapshot& world = *comparison.loop(0).picture().snapshot;
  int shown = 0;
  for (const EscapeMarks::Mark& mark : comparison.escapes(0).marks()) {
    if (!mark.simulated) continue;  // the loop is a frame ahead of its picture
    ++shown;
    EXPECT_NEAR(std::max(std::abs(mark.on_wall.x), std::abs(mark.on_wall.y)), 1, 1e-5);
    const Vec2 flown = mark.pose_after(1s, {}).position - mark.escape.after.position;
    EXPECT_NEAR(length(flown), mark.escape.speed_m_s, 0.5 * mark.escape.speed_m_s);
  }
  EXPECT_GT(shown, 0);
  EXPECT_EQ(shown, world.census.escaped);
  EXPECT_TRUE(comparison.escapes(1).marks().empty());
  comparison.restart();
  EXPECT_TRUE(comparison.escapes(0).marks().empty());
}

TEST(Comparison, EqualLoopsWithTheSamePointerStayEqual) {
  Comparison comparison(Comparison::usual(contact(), settings_with()));
  comparison.choose(0, *comparison.preset(1));
  const Snapshot& a = *comparison.loop(0).picture().snapshot;
  const Snapshot& b = *comparison.loop(1).picture().snapshot;
  comparison.post(Grab{a.bodies[0].id, {}, a.epoch});
  comparison.post(Drag{{3, 4}});
  comparison.advance(2s);
  EXPECT_LT(length(b.bodies[0].pose.position - Vec2{3, 4}), 0.3);
  EXPECT_TRUE(std::ranges::equal(a.bodies, b.bodies, {}, &BodyView::pose, &BodyView::pose));
}

TEST(Comparison, EachLoopHasItsOwnEngineAndAllStartAgainWhenOneChanges) {
  Comparison comparison(Comparison::usual(contact(), settings_with()));
  comparison.advance(1s);
  Settings settings = comparison.settings(1);
  settings.engine = EngineKind::chipmunk;
  comparison.configure(1, settings);
  EXPECT_EQ(comparison.settings(0).engine, EngineKind::box2d);
  EXPECT_TRUE(comparison.mixes_engines());
  EXPECT_EQ(comparison.now(), Time());
}

}  // namespace
}  // namespace looplab::test
