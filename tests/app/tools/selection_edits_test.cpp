#include <gmock/gmock.h>

#include "engine/scene/scene_file.hpp"
#include "tests/app/tools/workbench.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/recorded_run.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using Edits = SelectionEdits;

std::shared_ptr<const Scene> empty_scene() { return scene_with(R"("name": "Empty")"); }

std::string copy_of_all(Workbench& bench) {
  bench.edit(&Edits::select_all);
  return Edits(bench.editor, bench.picture).copy();
}

TEST(Clipboard, CarriesJointsThrustersBindingsAndActorsToAnotherScene) {
  for (const char* name : {"rally", "pinball", "jump", "ticks"}) {
    Workbench from(load_scene(name));
    const Scene& source = from.scene();
    Workbench to(scene_with(R"("bounds": {"width": 1500, "height": 1500}, "bodies": [{}])"));
    const std::string text = copy_of_all(from);
    to.edit(&Edits::paste, text, Vec2{});
    to.edit(&Edits::paste, text, Vec2{0, 300});
    ASSERT_FALSE(to.editor.take_problem()) << name;
    const Scene& pasted = to.scene();
    ASSERT_EQ(pasted.bodies.size(), 1 + 2 * source.bodies.size());
    ASSERT_EQ(pasted.joints.size(), 2 * source.joints.size());
    EXPECT_EQ(pasted.actors.size(), 2 * source.actors.size());
    EXPECT_EQ(to.editor.selection.bodies.size(), source.bodies.size());
    for (std::size_t i = 0; i < source.bodies.size(); ++i) {
      EXPECT_EQ(pasted.bodies[i + 1].thrusters, source.bodies[i].thrusters);
      EXPECT_EQ(pasted.bodies[i + 1].sensor, source.bodies[i].sensor);
    }
    for (std::size_t i = 0; i < source.joints.size(); ++i) {
      EXPECT_EQ(pasted.joints[i].binding, source.joints[i].binding);
      const auto gap = [](const Workbench& bench, const JointSpec& joint) {
        const auto ends = LiveScene(bench.picture).ends_of(joint).value();
        return ends[0] - ends[1];
      };
      EXPECT_LT(length(gap(to, pasted.joints[i]) - gap(from, source.joints[i])), 1e-3);
    }
  }
}

TEST(Clipboard, PastedTextIsCheckedAsAFileIs) {
  const std::string head = R"({"format": "looplab-scene", "version": 2)";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "holds no text"},
           {"Dear %s,", "clipboard:1:1"},
           {head + "}", "has no bodies"},
           {head + ",\n \"bodys\": []}", R"(clipboard:2:2: "bodys": unknown key)"},
           {head + R"(, "bodies": [{"shapes": [{"box": [1, 1], "centre": [1, 0]}]}]})",
            "only a circle"},
           {head + R"(, "bodies": [{"shapes": [{"circle": 0.01, "centre": [9, 0]}]}]})",
            "is tiny"}}) {
    Workbench bench(empty_scene());
    bench.edit(&Edits::paste, text, Vec2{});
    EXPECT_THAT(bench.editor.take_problem().value().english(), testing::HasSubstr(cause));
    EXPECT_FALSE(bench.editor.unsaved());
  }
  Workbench bench(empty_scene());
  bench.edit(&Edits::paste, head + ",\r\n // one\r\n \"bodies\": [{},]}\r\n", Vec2{100, 0});
  EXPECT_EQ(bench.pose_of(1).position, (Vec2{13.75F, 0}));
}

using EditsOnEachEngine = EngineTest;

TEST_P(EditsOnEachEngine, ANewWheelBoundToRightDrivesRightWhicheverWasDrawnFirstAndWhenMirrored) {
  for (const bool wheels_first : {false, true}) {
    for (const bool mirrored : {false, true}) {
      Workbench bench(empty_scene(), {.engine = GetParam()});
      if (!wheels_first) bench.drag("Box", {-2, -7.3F}, {2, -6.5F});
      for (const float x : {-1.5F, 1.5F}) bench.click("Circle", {x, -7.2F});
      if (wheels_first) bench.drag("Box", {-2, -7.3F}, {2, -6.5F});
      for (const float x : {-1.4F, 1.4F}) bench.click("Hinge", {x, -7.1F});
      bench.edit(&Edits::drive_with_arrows);
      bench.edit(&Edits::select_all);
      if (mirrored) bench.edit(&Edits::mirror);
      bench.simulation.apply(ReadInput{{{input_named("Right").value(), 100}}});
      bench.run(150);
      const Pose chassis = bench.pose_of(wheels_first ? 3 : 1);
      EXPECT_GT(chassis.position.x, 3);
      EXPECT_NEAR(chassis.angle, 0, 0.02);
    }
  }
}

TEST_P(EditsOnEachEngine, AMirroredMachineMovesAsTheMirrorImage) {
  const auto machine = scene_with(R"("bodies": [
    {"position": [1, 2], "angle": 0.4, "shapes": [{"polygon": [[0, 0], [2, 0], [0, 1]]}]},
    {"position": [3, 1], "angle": -1, "spin": 1, "velocity": [1, 0], "shapes": [{"circle": 0.3, "centre": [0.2, 0]}],
     "thrusters": [{"anchor": [0.1, 0.1], "direction": 1, "strength": 1}]},
    {"position": [-3, 4], "angle": 0.2}],
    "joints": [{"type": "hinge", "body": 1, "at": [1.2, 2.2], "motor": {"speed": 1, "strength": 90}, "limits": [-0.1, 0.5]},
               {"type": "spring", "body": 2, "base": 1, "anchor": [0.2, 0.1], "damping": 1},
               {"type": "slider", "body": 3, "direction": 0.5, "motor": {"speed": 1}, "limits": [-0.2, 0.7]}])");
  Workbench plain(machine, {.engine = GetParam()});
  Workbench mirrored(machine, {.engine = GetParam()});
  mirrored.edit(&Edits::select_all);
  mirrored.edit(&Edits::mirror);
  const float twice_the_line = plain.pose_of(1).position.x + mirrored.pose_of(1).position.x;
  plain.run(60);
  mirrored.run(60);
  for (const int id : {1, 2, 3}) {
    EXPECT_NEAR(mirrored.pose_of(id).position.x, twice_the_line - plain.pose_of(id).position.x,
                0.02);
    EXPECT_NEAR(mirrored.pose_of(id).position.y, plain.pose_of(id).position.y, 0.02);
    EXPECT_NEAR(mirrored.pose_of(id).angle, -plain.pose_of(id).angle, 0.03);
  }
}

TEST_P(EditsOnEachEngine, JoinedBodiesSwingAsIfTheyWereWelded) {
  const auto welded = scene_with(R"("solver": {"velocity_iterations": 100}, "bodies": [
    {"position": [2, 0], "angle": 0.1, "shapes": [{"box": [3, 0.5]}]},
    {"position": [0.5, 0], "angle": 2, "shapes": [{"circle": 0.4}]},
    {"position": [3.5, 0.3], "angle": -1, "shapes": [{"circle": 0.5}],
     "thrusters": [{"anchor": [0.2, 0], "direction": 2, "strength": 5, "speed": 100}]}],
    "joints": [{"type": "weld", "body": 2, "base": 1}, {"type": "weld", "body": 3, "base": 1},
               {"type": "hinge", "body": 2, "at": [0.4, 0.1], "limits": [-3, 0.1]}])");
  Workbench apart(welded, {.engine = GetParam()});
  Workbench joined(welded, {.engine = GetParam()});
  joined.edit(&Edits::select_all);
  joined.edit(&Edits::merge);
  ASSERT_EQ(joined.scene().bodies.size(), 1);
  EXPECT_EQ(joined.scene().joints.size(), 1);
  EXPECT_THAT(joined.scene().source, testing::HasSubstr(R"("version": 4)"));
  apart.run(40);
  joined.run(40);
  EXPECT_LT(apart.pose_of(1).angle, -0.4);
  EXPECT_NEAR(joined.pose_of(1).angle, apart.pose_of(1).angle, 0.02);
  EXPECT_LT(length(joined.pose_of(1).position - apart.pose_of(1).position), 0.04);
}

INSTANTIATE_TEST_SUITE_P(Selection, EditsOnEachEngine, testing::ValuesIn(all_engines), engine_name);

TEST(Joining, KeepsTheMassAndRefusesToLoseAnEmitter) {
  Workbench bench(scene_with(R"("bodies": [{"shapes": [{"box": [2, 1]}]},
    {"position": [1, 1], "material": {"density": 7}, "shapes": [{"box": [1, 1]}]}])"));
  bench.edit(&Edits::select_all);
  bench.edit(&Edits::merge);
  EXPECT_NEAR(mass_of(bench.scene().bodies.at(0)), 9, 1e-5);
  bench.click("Emitter", {5, 5});
  bench.edit(&Edits::select_all);
  bench.edit(&Edits::merge);
  EXPECT_THAT(bench.editor.take_problem().value().english(), testing::HasSubstr("would be lost"));
  EXPECT_EQ(bench.scene().actors.size(), 1);
}

TEST(Nudging, KeepsAPatrolsPathAndAnEditThatThePictureHasNotShownYet) {
  Workbench bench(scene_with(R"("bodies": [{"type": "kinematic"}, {"position": [0, 5]}],
    "actors": [{"name": "Shuttle", "body": 0, "does": {"patrol": {"to": [4, 0], "speed": 4}}}])"));
  bench.run(30);
  const float fallen_to = bench.pose_of(2).position.y;
  bench.edit(&Edits::select_all);
  for (int i = 0; i < 2; ++i) Edits(bench.editor, bench.picture).nudge({1, 0});
  EXPECT_EQ(bench.scene().bodies[0].pose.position, (Vec2{2, 0}));
  EXPECT_EQ(std::get<PatrolSpec>(bench.scene().actors[0].own.behaviour).to, (Vec2{6, 0}));
  EXPECT_EQ(bench.scene().bodies[1].pose.position, (Vec2{2, fallen_to}));
}

TEST(Editor, ARunWithEveryKindOfEditAndItsUndoingReplays) {
  Workbench bench(load_scene("rally"));
  Runner runner(bench.editor.shared_scene(), settings_with());
  const RecordedRun recorded(runner);
  Time now{};
  const auto follow = [&] {
    EXPECT_FALSE(bench.editor.take_problem());
    EXPECT_TRUE(runner.post(EditScene{bench.editor.shared_scene()}));
    runner.advance_to(now += 100ms);
  };
  bench.click("Circle", {0, 5});
  const std::string ball = Edits(bench.editor, bench.picture).copy();
  bench.drag("Select", {0, 5}, {1, 5});
  follow();
  bench.edit(&Edits::paste, ball, Vec2{2, 5});
  follow();
  bench.drag("Select", {0, 4}, {3, 6});
  for (const auto edit :
       {&Edits::merge, &Edits::mirror, &Edits::duplicate, &Edits::fix_or_free, &Edits::remove}) {
    const auto before = bench.editor.shared_scene();
    bench.edit(edit);
    EXPECT_NE(bench.editor.shared_scene(), before);
    follow();
  }
  for (; !bench.editor.undo_label().empty(); follow()) bench.editor.undo();
  runner.finish();
  const Recording recording = recording_from(recorded.text());
  EXPECT_GT(recording.commands.size(), 12);
  EXPECT_EQ(first_difference(recording), std::nullopt);
}

}  // namespace
}  // namespace looplab::test
