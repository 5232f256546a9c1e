#include <gmock/gmock.h>

#include <set>
#include "app/render/camera.hpp"
#include "app/tools/actions.hpp"
#include "app/tools/handles.hpp"
#include "app/tools/preferences.hpp"
#include "app/tools/tool.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/sim/simulation.hpp"
#include "tests/app/tools/workbench.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_scene.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

TEST(Editor, ABuiltInScenesWordsAreTranslatedUntilTheyAreChangedOrSaved) {
  Editor editor(contact(), Origin::built_in);
  editor.change("rename", [](Scene& scene) { scene.name = "Car"; });
  EXPECT_EQ(editor.name().key(), "");
  EXPECT_EQ(editor.description().key(), contact()->description);
  editor.mark_saved();
  EXPECT_EQ(editor.description().key(), "");
}

void edit_the_selection(Workbench& bench, SceneDice& dice) {
  Editor& editor = bench.editor;
  editor.selection = {};
  for (const BodySpec& body : bench.scene().bodies) {
    if (dice.random.below(3) == 0) editor.selection.bodies.insert(body.id);
  }
  if (const auto& joints = bench.scene().joints; !joints.empty() && dice.random.below(4) == 0)
    editor.selection = {.joint = joints[dice.random.below(joints.size())].id};

  using Edits = SelectionEdits;
  constexpr std::array edits{&Edits::duplicate, &Edits::remove,      &Edits::mirror,
                             &Edits::merge,     &Edits::fix_or_free, &Edits::reverse_motor};
  const Handles handles(LiveScene(bench.picture), editor.selection, ToolInput().pixel_m);
  if (dice.coin() && !handles.all.empty()) {
    bench.drag("Select", handles.all[dice.random.below(handles.all.size())].point,
               dice.point(dice.size(0.01F, 9, 5000)));
  } else if (dice.random.below(5) == 0) {
    bench.edit(&Edits::paste, Edits(editor, bench.picture).copy(), dice.point(20));
  } else {
    bench.edit(edits.at(dice.random.below(edits.size())));
  }
}

void do_anything(Workbench& bench, SceneDice& dice) {
  const auto aim = [&] {
    const std::vector<BodyView>& bodies = bench.snapshot.bodies;
    return dice.coin() || bodies.empty() ? dice.point(dice.size(0.01F, 14, 5000))
                                         : bodies[dice.random.below(bodies.size())].pose.position;
  };
  Editor& editor = bench.editor;
  bench.options.snap = dice.coin();
  bench.shift = dice.random.below(4) == 0;
  bench.ctrl = dice.random.below(4) == 0;
  if (dice.random.below(3) == 0) {
    edit_the_selection(bench, dice);
    return;
  }
  const std::size_t choice = dice.random.below(all_tools().size() + 6);
  if (choice > 0 && choice < all_tools().size()) {
    const auto tool = all_tools()[choice].make();
    const Vec2 first = aim();
    bench.drag(*tool, first, aim());
    for (int corner = 0; corner < 5 && all_tools()[choice].label.english() == "Polygon"; ++corner)
      bench.drag(*tool, corner < 4 ? dice.point(5) : first, first);
  } else if (choice == 0) {
    editor.keep_state(bench.picture);
  } else if (choice % 3 == 0) {
    editor.undo();
    if (dice.coin()) editor.redo();
  } else {
    editor.change("change the body", [&](Scene& scene) {
      if (scene.bodies.empty()) return;
      BodySpec& body = scene.bodies[dice.random.below(scene.bodies.size())];
      const int id = body.id;
      (body = dice.body()).id = id;
    });
  }
  bench.sync();
}

TEST(Editor, StartingFromHereKeepsACoinThatWasCollected) {
  Workbench bench(scene_with(R"("bodies": [{}, {"type": "static", "sensor": {"once": true}}])"));
  bench.simulation.step(10ms);
  bench.sync();
  ASSERT_EQ(bench.picture.snapshot->bodies.size(), 1);
  bench.editor.keep_state(bench.picture);
  EXPECT_EQ(bench.editor.scene().bodies.size(), 2);
}

TEST(Editor, AnyEditsUndoneRestoreTheSceneAndRedoneReturn) {
  check_property(
      [](std::uint32_t seed) {
        SceneDice dice(seed);
        const auto start =
            dice.coin() ? checked(dice.scene()) : load_scene(dice.coin() ? "ticks" : "bridge");
        Workbench bench(start);
        for (int edit = 0; edit < 30; ++edit) {
          do_anything(bench, dice);
          if (dice.coin()) bench.simulation.step(16ms);
          bench.sync();
        }
        while (!bench.editor.redo_label().empty()) bench.editor.redo();
        const Scene last = bench.editor.scene();
        for (; !bench.editor.undo_label().empty(); bench.sync()) bench.editor.undo();
        RC_ASSERT(bench.editor.scene() == *start);
        RC_ASSERT(!bench.editor.unsaved());
        bench.simulation.step(16ms);
        while (!bench.editor.redo_label().empty()) bench.editor.redo();
        RC_ASSERT(bench.editor.scene() == last);
      },
      40);
}

TEST(Editor, AnEditThatCouldNotBeSavedIsRefusedWithItsCause) {
  Workbench bench(scene_with(R"("name": "Empty")"));
  bench.drag("Circle", {50, 0}, {51, 0});
  EXPECT_THAT(bench.editor.take_problem().value().english(),
              testing::AllOf(testing::StartsWith("Cannot add a circle"),
                             testing::HasSubstr("outside the bounds")));
  EXPECT_FALSE(bench.editor.unsaved());
  EXPECT_TRUE(bench.editor.selection.empty());
}

TEST(Tools, EachHasAKeyOfItsOwn) {
  std::set<SDL_Keycode> taken{SDLK_g};  // snapping
  for (const ToolInfo& tool : all_tools()) {
    EXPECT_TRUE(taken.insert(tool.key).second) << tool.label.english();
    EXPECT_FALSE(action_for({tool.key})) << tool.label.english();
  }
}

TEST(Tools, DragComesFirstAndEachGroupStaysTogether) {
  EXPECT_EQ(all_tools().front().label.english(), "Drag");
  EXPECT_EQ(all_tools()[1].label.english(), "Select");
  EXPECT_EQ(std::ranges::count(all_tools(), nullptr, &ToolInfo::make), 1);
  EXPECT_TRUE(std::ranges::is_sorted(all_tools(), {}, &ToolInfo::group));
}

TEST(Tools, ThePointerHitsTheBodyUnderItAtAnyZoom) {
  const Workbench bench(load_scene("pyramid"));
  const LiveScene live(bench.picture);
  check_property([&](std::uint32_t seed) {
    SceneDice dice(seed);
    const Rect viewport{{40, 30}, Vec2{400, 300} * dice.random.between(1, 9)};
    Camera camera;
    camera.zoom(camera.project({}, viewport), viewport.centre() + dice.point(100),
                dice.size(0.5F, 5, 100));
    const Projection projection = camera.project({}, viewport);
    const BodySpec& body = live.scene().bodies[dice.random.below(live.scene().bodies.size())];
    const Vec2 pointer = projection.to_window(body.pose.to_world(dice.point(0.44F)));
    RC_ASSERT(live.bodies_at(projection.to_world(pointer), 7 / projection.scale) ==
              std::vector{body.id});
  });
}

TEST(StoredFormats, PreferencesOfVersion1Open) {
  const TempDir dir;
  dir.write("preferences.json",
            contents_of(LOOPLAB_SOURCE_DIR "/tests/samples/preferences-1.json"));
  const PreferencesFile file(dir.path());
  EXPECT_FALSE(file.problem);
  EXPECT_EQ(file.values.theme, Theme::light);
  EXPECT_EQ(file.values.plot_tab, 4);
  EXPECT_EQ(file.values.recent.at(0), "/srv/scenes/machine.json");
}

TEST(Preferences, PersistAndACorruptFileIsSetAside) {
  const TempDir dir;
  PreferencesFile first(dir.path());
  first.values.size = {900, 700};
  first.values.tools.snap = true;
  first.values.panels = {{"build", {400, false}}, {"sandbox plots", {0, true}}};
  for (const char* path : {"/a.json", "/b.json", "/a.json"}) first.values.note_recent(path);
  first.save();
  EXPECT_EQ(remembered_size(dir.path()).width, 900);
  EXPECT_TRUE(PreferencesFile(dir.path()).values.tools.snap);
  EXPECT_EQ(PreferencesFile(dir.path()).values.panels, first.values.panels);
  EXPECT_THAT(PreferencesFile(dir.path()).values.recent,
              testing::ElementsAre("/a.json", "/b.json"));

  dir.write("preferences.json", "{\"format\": ");
  EXPECT_THAT(PreferencesFile(dir.path()).problem.value().english(),
              testing::HasSubstr("preferences.json:1:"));
  EXPECT_EQ(contents_of(dir / "preferences.json.unread"), "{\"format\": ");
}

}  // namespace

}  // namespace looplab::test
