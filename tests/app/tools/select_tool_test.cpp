#include "app/tools/select_tool.hpp"

#include <gmock/gmock.h>

#include "engine/scene/convex_parts.hpp"
#include "tests/app/tools/workbench.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::ElementsAre;

MATCHER_P2(is_at, x, y, "") {
  return length(arg - Vec2{static_cast<float>(x), static_cast<float>(y)}) < 1e-4;
}

/// A box of 4 by 1 m around the origin, with a wheel of 1 m on its right end.
struct SelectACart : testing::Test, Workbench {
  SelectACart() : Workbench(scene_with(R"("name": "Empty")")) {
    drag("Box", {-2, -0.5F}, {2, 0.5F});
    drag("Circle", {2, 0}, {3, 0});
    click("Hinge", {1.9F, 0.1F});
    editor.selection = {};
  }

  void pull(Handle::Kind kind, Vec2 near, Vec2 by) {
    Handles handles(LiveScene(picture), editor.selection, ToolInput().pixel_m);
    std::erase_if(handles.all, [&](const Handle& handle) { return handle.kind != kind; });
    ASSERT_FALSE(handles.all.empty());
    const Vec2 from = handles.nearest(near, 100)->point;
    drag("Select", from, from + by);
  }
  std::array<Vec2, 2> ends_of(std::size_t joint) const {
    return LiveScene(picture).ends_of(scene().joints.at(joint)).value();
  }
};

TEST_F(SelectACart, ADragSelectsAndMovesAndKeepsTheSelection) {
  drag("Select", {-1, 0}, {-1, 3});
  EXPECT_THAT(editor.selection.bodies, ElementsAre(1));
  EXPECT_THAT(pose_of(2).position, is_at(2, 3));

  drag("Select", {-4, 0}, {5, 6});
  drag("Select", {-1, 3}, {0, 3});
  EXPECT_THAT(editor.selection.bodies, ElementsAre(1, 2));
  click("Select", {0, 3});
  EXPECT_THAT(editor.selection.bodies, ElementsAre(1));
  shift = true;
  click("Select", {3.9F, 3});
  click("Select", {0, 3});
  EXPECT_THAT(editor.selection.bodies, ElementsAre(2));
}

TEST_F(SelectACart, ADragIsShownAtOnceButIsOneEditAtTheRelease) {
  SelectTool tool;
  const auto before = editor.shared_scene();
  use(tool, {{-1, 0}, true, true, true});
  use(tool, {{-1, 1}, true, false, true});
  DraftPicture drafted;
  const Picture& shown = drafted.of(picture, use(tool, {{-1, 2}, true, false, true}));
  EXPECT_THAT(LiveScene(shown).pose_of(2).value().position, is_at(2, 2));
  EXPECT_EQ(editor.shared_scene(), before);
  use(tool, {{-1, 2}, true, false, false, true});
  EXPECT_EQ(use(tool, {}), nullptr);
  editor.undo();
  EXPECT_EQ(editor.shared_scene(), before);

  sync();
  use(tool, {{-1, 0}, true, true, true});
  use(tool, {{-1, 1}, true, false, true});
  EXPECT_EQ(use(tool, {.cancelled = true}), nullptr);
  EXPECT_EQ(editor.shared_scene(), before);
}

TEST_F(SelectACart, OneThatHasFallenCanBeDraggedBackToItsStart) {
  run(240);
  options.snap = true;
  drag("Select", pose_of(1).position, {0, 0});
  EXPECT_THAT(pose_of(1).position, is_at(0, 0));

  editor.change("paste", [](Scene& all) {
    all = *scene_with(R"("bodies": [{"id": 9, "shapes": [{"circle": 0.5}]}])");
  });
  sync();
  run(30);
  drag("Select", pose_of(9).position, {0, 0});
  EXPECT_THAT(pose_of(9).position, is_at(0, 0));
  EXPECT_EQ(snapshot.geometry->scene, editor.shared_scene());
}

TEST_F(SelectACart, ADragStopsAtTheWalls) {
  drag("Select", {-1, 0}, {-1, -50});
  EXPECT_THAT(pose_of(2).position, is_at(2, 1 - 15.75F / 2));
}

TEST_F(SelectACart, CtrlDragsACopyWithItsJoints) {
  drag("Select", {-4, -3}, {5, 3});
  ctrl = true;
  drag("Select", {-1, 0}, {-1, 4});
  EXPECT_THAT(editor.selection.bodies, ElementsAre(3, 4));
  EXPECT_THAT(pose_of(1).position, is_at(0, 0));
  EXPECT_THAT(ends_of(1), testing::Each(is_at(2, 4)));
}

TEST_F(SelectACart, TheKnobRotatesAllThatIsJoined) {
  click("Select", {-1, 0});
  options.snap = true;
  pull(Handle::Kind::rotate, {}, {-5, -1.9F});
  EXPECT_NEAR(pose_of(1).angle, 90 * degree, 1e-5);
  EXPECT_THAT(pose_of(2).position, is_at(0, 2));
}

TEST_F(SelectACart, AnArmTurnsAboutItsHingeWithItsLoadAndLeavesItsBase) {
  for (const std::string base : {R"("type": "static")", R"("material": {"density": 50})"}) {
    editor.change("paste", [&](Scene& all) {
      all = *scene_with(R"("bodies": [{"id": 11, "shapes": [{"box": [1, 1]}], )" + base + R"(},
        {"id": 12, "position": [2, 0], "shapes": [{"box": [4, 0.2]}]}, {"id": 13, "position": [4, 0]}],
        "joints": [{"type": "hinge", "body": 13, "base": 12}, {"type": "hinge", "body": 11, "base": 12}])");
    });
    sync();
    editor.selection = {{12}};
    options.snap = true;
    pull(Handle::Kind::rotate, {}, {-3.46F, 0.54F});
    EXPECT_EQ(pose_of(11), Pose{});
    EXPECT_THAT(pose_of(13).position, is_at(0, 4));
  }
}

TEST_F(SelectACart, ABoxStretchesFromItsFarSideAndItsWheelStays) {
  click("Select", {-1, 0});
  pull(Handle::Kind::resize, {-3, 0}, {-2, 1});
  EXPECT_THAT(box_size(scene().bodies[0].shapes[0]).value(), is_at(6, 1));
  EXPECT_THAT(pose_of(1).position, is_at(-1, 0));
  EXPECT_THAT(ends_of(0), testing::Each(is_at(2, 0)));
}

TEST_F(SelectACart, AWheelGrowsAroundItsAxleAndAGroupInProportion) {
  click("Select", {2.7F, 0});
  pull(Handle::Kind::resize, {4, 2}, {0.5F, 0.5F});
  EXPECT_NEAR(wheel_of(scene().bodies[1])->radius, 1.5, 1e-5);
  EXPECT_THAT(pose_of(2).position, is_at(2, 0));

  drag("Select", {-5, -4}, {6, 4});
  pull(Handle::Kind::resize, {4, 2}, {5.5F, 3});
  EXPECT_THAT(box_size(scene().bodies[0].shapes[0]).value(), is_at(8, 2));
  EXPECT_THAT(ends_of(0), testing::Each(is_at(6, 1.5F)));
  EXPECT_THAT(pose_of(2).position, is_at(6, 1.5F));
}

TEST_F(SelectACart, AnAxleTakesItsWheelAlongAndASpringStaysAtRest) {
  drag("Select", {2, 0}, {1, -0.5F});
  EXPECT_EQ(editor.selection.joint, 1);
  EXPECT_THAT(pose_of(1).position, is_at(0, 0));
  EXPECT_THAT(pose_of(2).position, is_at(1, -0.5F));
  EXPECT_THAT(ends_of(0), testing::Each(is_at(1, -0.5F)));

  drag("Spring", {-1, 0}, {-1, 3});
  pull(Handle::Kind::anchor, {-1, 3}, {3, 1});
  EXPECT_THAT(ends_of(1), ElementsAre(is_at(-1, 0), is_at(2, 4)));
  EXPECT_NEAR(scene().joints[1].length, 5, 1e-5);
}

TEST_F(SelectACart, AWheelThatOnlyOverlapsTheChassisIsHingedToItAndNotToTheWorld) {
  for (const float y : {-0.8F, -4.0F}) {
    click("Circle", {-1, y});
    click("Hinge", {-1, y});
  }
  EXPECT_EQ(scene().joints.at(1).base, 1);
  EXPECT_EQ(scene().joints.at(2).base, 0);
}

TEST_F(SelectACart, AConcavePolygonsCornerMovesButNotAcrossItsOutline) {
  editor.change("paste", [](Scene& all) {
    all = *scene_with(
        R"("bodies": [{"shapes": [{"polygon": [[0, 0], [4, 0], [4, 4], [2, 1], [0, 4]]}]}])");
  });
  sync();
  click("Select", {0.5F, 1});
  pull(Handle::Kind::corner, {2, 1}, {0, 1});
  EXPECT_THAT(outlines_of(scene().bodies[0].shapes),
              ElementsAre(testing::UnorderedElementsAre(is_at(0, 0), is_at(4, 0), is_at(4, 4),
                                                        is_at(2, 2), is_at(0, 4))));
  EXPECT_NEAR(mass_of(scene().bodies[0]), 12, 1e-4);
  pull(Handle::Kind::corner, {2, 2}, {0, -4});
  EXPECT_NEAR(mass_of(scene().bodies[0]), 12, 1e-4);
}

}  // namespace
}  // namespace looplab::test
