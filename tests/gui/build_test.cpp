#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/scene/scene_file.hpp"
#include "tests/gui/desktop.hpp"

namespace looplab::test {
namespace {

TEST(Build, AMachineIsBuiltSavedAndReopened) {
  Desktop desktop("");
  desktop.xdotool("key ctrl+n");
  desktop.await("bodies", "0");
  desktop.stroke("2", "450 330", "600 365");
  desktop.stroke("1", "470 360", "495 360");
  desktop.await("bodies", "2");
  desktop.stroke("j", "470 360", "470 360");
  desktop.await("joints", "1");
  desktop.click("Motor");
  desktop.type_into("Motor speed:entry", "minus 3");
  desktop.xdotool("key Delete");
  desktop.await("joints", "0");
  desktop.xdotool("key ctrl+z ctrl+s");
  desktop.type_into("file name:entry", "ctrl+a c a r t");
  desktop.await("title", "cart.json – Looplab");

  const auto saved = load_scene(desktop.folder() / "cart.json");
  EXPECT_EQ(saved->bodies.size(), 2);
  EXPECT_EQ(saved->joints.at(0).motor.value().speed, -3);

  // A value that is still being typed belongs to the body that was selected, and is saved too.
  desktop.stroke("q", "560 345", "560 345");
  desktop.click("Density:entry");
  desktop.xdotool("key 7");
  desktop.stroke("shift", "480 378", "480 378");
  desktop.await("selected", "2");
  desktop.click("Density:entry");
  desktop.xdotool("key 5 ctrl+s");
  ASSERT_TRUE(eventually(
      [&] { return load_scene(desktop.folder() / "cart.json")->bodies[1].material.density == 5; }));
  EXPECT_EQ(load_scene(desktop.folder() / "cart.json")->bodies[0].material.density, 7);

  // Opening the same file, and saving when asked, keeps what was saved.
  desktop.stroke("1", "700 200", "700 200");
  desktop.click("File");
  desktop.click("choice:cart.json");
  desktop.click("Save");
  desktop.await("title", "cart.json – Looplab");
  desktop.await_frames(4);
  EXPECT_EQ(desktop.state("bodies"), "3");

  desktop.xdotool("key ctrl+n");
  desktop.await("bodies", "0");
  desktop.click("File");
  desktop.click("choice:cart.json");
  desktop.await("joints", "1");

  desktop.folder().write("bad.json",
                         "{\"format\": \"looplab-scene\", \"version\": 2,\n \"gravty\": 1}");
  desktop.xdotool("key ctrl+o");
  desktop.click("file:bad.json");
  desktop.click("Open");
  desktop.await(
      "file problem",
      desktop.folder() / R"(bad.json:2:2: "gravty": unknown key; did you mean "gravity"?)");
  desktop.await_frames(4);  // the name field takes the focus again
  desktop.click("Cancel");
  desktop.await("@Cancel", "");
  EXPECT_EQ(desktop.state("joints"), "1");
  EXPECT_EQ(desktop.quit().status, 0);
}

TEST(Build, UnsavedWorkIsAskedAboutAndSurvivesAKill) {
  Desktop desktop("cradle");
  desktop.click("page:Build");
  desktop.stroke("1", "400 200", "410 200");
  desktop.await("bodies", "6");
  desktop.xdotool("key ctrl+q");
  desktop.click("Cancel");

  desktop.crash_once_stored(".local/state/looplab/recovery", "looplab-scene");
  desktop.click("Recover");
  desktop.await("bodies", "6");
  desktop.await("title", "*Newton's cradle – Looplab");
  desktop.await("paused", "yes");
}

TEST(Build, AFileThatWasChangedElsewhereIsNotReplacedUnasked) {
  const TempDir dir;
  const std::string head = R"({"format": "looplab-scene", "version": 2, "name": )";
  const std::string path = dir.write("a.json", head + R"("Ours"})");
  const Desktop desktop(path);
  desktop.click("page:Build");
  desktop.stroke("1", "400 200", "410 200");
  desktop.await("bodies", "1");

  dir.write("a.json", head + R"("Theirs"})");
  desktop.xdotool("key ctrl+s");
  desktop.click("Cancel");
  desktop.await("@Cancel", "");
  desktop.xdotool("key ctrl+s");
  desktop.click("Save as…");
  desktop.type_into("file name:entry", "ctrl+a b");
  desktop.await("title", "b.json – Looplab");
  EXPECT_EQ(load_scene(path)->name, "Theirs");
  EXPECT_EQ(load_scene(dir / "b.json")->bodies.size(), 1);

  dir.write("b.json", head + R"("Theirs"})");
  desktop.xdotool("key ctrl+s");
  desktop.click("Replace");
  desktop.await_notice("Saved");
  ASSERT_TRUE(eventually([&] { return load_scene(dir / "b.json")->name == "Ours"; }));
}

TEST(Build, AnEmojiInAFilesNameSurvivesTheField) {
  const TempDir dir;
  const Desktop desktop(dir.write("a🎈.json", R"({"format": "looplab-scene", "version": 2})"));
  desktop.xdotool("key ctrl+shift+s");
  desktop.type_into("file name:entry", "Home b");
  desktop.await_notice("Saved");
  EXPECT_TRUE(std::filesystem::exists(dir / "ba🎈.json"));
}

TEST(Build, ASceneWithTooManyOverlapsOpensPausedAndCanBeEdited) {
  const TempDir dir;
  std::string heap = R"({"format": "looplab-scene", "version": 2, "bodies": [)";
  for (int i = 0; i < 3000; ++i) heap += "{},";
  const Desktop desktop(dir.write("heap.json", heap + "]}"));
  desktop.await_notice("4,000,000 pairs");
  desktop.await("paused", "yes");
  desktop.click("page:Build");
  desktop.xdotool("key ctrl+a Delete");
  desktop.await("bodies", "0");
  desktop.xdotool("key space");
  desktop.await("paused", "no");
}

TEST(Build, AClickSelectsTheBodyUnderItAtAnyZoomAndUiScale) {
  for (const char* scale : {"0.75", "1.5"}) {
    const Desktop desktop(fmt::format("pyramid --ui-scale {}", scale), "1600x900");
    desktop.click("page:Build");
    desktop.xdotool("key space q");
    for (int zoom = 0; zoom < 3; ++zoom) {
      desktop.await_frames(6);
      desktop.click("body");
      desktop.await("selected", "1");
      desktop.xdotool("key Escape click 4 click 4 click 4 click 4");
      desktop.await("selected", "");
    }
  }
}

}  // namespace

}  // namespace looplab::test
