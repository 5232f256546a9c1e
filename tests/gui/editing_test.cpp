// Editing by hand in the real window, and the panels around it.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/gui/desktop.hpp"

namespace looplab::test {
namespace {

void open_menu_at(const Desktop& desktop, const std::string& place, const std::string& choice) {
  desktop.xdotool("mousemove " + place + " click 3");
  desktop.click("choice:" + choice);
  desktop.await("@choice:" + choice, "");
}

void drag_by(const Desktop& desktop, const std::string& control, int x, int y) {
  const Vec2 from = desktop.place(control).centre();
  desktop.xdotool(
      fmt::format("mousemove {:.0f} {:.0f} mousedown 1 mousemove_relative -- {} {} mouseup 1",
                  from.x, from.y, x, y));
  desktop.await_frames(6);
}

float share_of_world(const Desktop& desktop, Vec2 window = {1280, 720}) {
  desktop.await_frames(4);
  const Rect world = desktop.place("scene");
  return world.width() * world.height() / (window.x * window.y);
}

TEST(Editing, AVehicleIsBuiltWithTheMenuAndTheClipboardAndDrivesRight) {
  Desktop desktop("");
  desktop.xdotool("key ctrl+n");
  desktop.await("tool", "Select");
  desktop.stroke("2", "300 480", "420 510");
  desktop.stroke("1", "340 515", "362 515");
  desktop.await("selected", "2");
  desktop.xdotool("key ctrl+c mousemove 440 515 key ctrl+v");
  desktop.await("selected", "3");
  desktop.stroke("q", "360 490", "360 490");
  desktop.await("selected", "1");
  desktop.await_frames(4);
  drag_by(desktop, "handle:4", 50, 0);
  for (const char* axle : {"342 513", "438 517"}) desktop.stroke("j", axle, axle);
  desktop.await("joints", "2");
  open_menu_at(desktop, "340 515", "Drive with ← and →");

  desktop.await_frames(6);
  const float height = desktop.place("body").centre().y;
  desktop.xdotool("key q ctrl+a Up Up");
  desktop.await("bodies selected", "3");
  EXPECT_EQ(desktop.state("playing"), "no");
  desktop.xdotool("key ctrl+z");
  desktop.await_frames(6);
  EXPECT_NEAR(desktop.place("body").centre().y, height, 0.5);
  desktop.xdotool("key Escape");
  desktop.await("bodies selected", "0");
  desktop.xdotool("keydown Right");
  desktop.await("playing", "yes");
  EXPECT_TRUE(eventually([&] { return desktop.place("body").centre().x > 600; }));
  EXPECT_GT(share_of_world(desktop), 0.5);
}

TEST(Editing, TheClipboardReachesAnotherWindow) {
  const Desktop desktop("rally");
  desktop.click("page:Build");
  desktop.xdotool("key ctrl+a ctrl+c");
  desktop.await_notice("on the clipboard");
  const std::string joints = desktop.state("joints");

  const TempDir dir;
  const std::string path =
      dir.write("other.json", R"({"format": "looplab-scene", "version": 2, "name": "Other",
                                                      "bounds": {"width": 900, "height": 400}})");
  const std::string report = dir / "landmarks";
  const auto other = desktop.launch({"env", "LOOPLAB_LANDMARKS=" + report, LOOPLAB_PROGRAM, path});
  const auto shows = [&](const std::string& line) {
    return eventually([&] {
      return std::filesystem::exists(report) && contents_of(report).find(line) != std::string::npos;
    });
  };
  ASSERT_TRUE(shows("@page:Build"));
  desktop.xdotool("search --name ^other windowfocus");
  desktop.click("page:Build");
  ASSERT_TRUE(shows("page\tBuild"));
  desktop.xdotool("key ctrl+v");
  EXPECT_TRUE(shows("joints\t" + joints + "\n"));
}

TEST(Editing, TheForcesOnABodyAtRestCancel) {
  const Desktop desktop("pyramid");
  desktop.click("page:Build");
  desktop.await("tool", "Select");
  desktop.await_frames(4);
  desktop.xdotool(desktop.move_to("body") + " click 3");
  desktop.click("choice:Show forces");
  desktop.await("show-forces", "on");
  EXPECT_TRUE(eventually([&] {
    const std::string net = desktop.state("force Net force");
    return !net.empty() && std::stod(net) < 0.02 * std::stod(desktop.state("force Weight"));
  }));
  desktop.xdotool("key t");
  desktop.await("fits", "no");
}

TEST(Panels, BuildAndAPlayedGameHaveHalfOfTheWindow) {
  for (const Vec2 size : {Vec2{1280, 720}, Vec2{1024, 768}, Vec2{1920, 1080}}) {
    const Desktop desktop("jump", fmt::format("{}x{}", size.x, size.y));
    desktop.xdotool("key F4");
    desktop.await("playing", "yes");
    EXPECT_GT(share_of_world(desktop, size), 0.5);
    desktop.click("page:Build");
    desktop.await("page", "Build");
    EXPECT_GT(share_of_world(desktop, size), 0.5);
  }
}

TEST(Panels, ALessonsPlotsAreResizedAndFoldedToo) {
  const Desktop desktop("--lesson 2");
  const float usual = desktop.place("scene").height();
  drag_by(desktop, "divider:lesson plots", 0, -60);
  EXPECT_NEAR(desktop.place("scene").height(), usual - 60, 2);
  desktop.click("divider:lesson plots");
  EXPECT_TRUE(eventually([&] { return desktop.place("scene").height() > usual + 100; }));
}

TEST(Panels, AreResizedAndFoldedAndStayAsTheyWereLeft) {
  Desktop desktop("");
  const Vec2 usual = desktop.place("scene").size();
  drag_by(desktop, "divider:sandbox", -100, 0);
  drag_by(desktop, "divider:sandbox plots", 0, -60);
  const Vec2 resized = desktop.place("scene").size();
  EXPECT_LT(length(resized - (usual - Vec2{100, 60})), 3);

  for (const auto& [page, panel] : {std::pair{"Compare", "compare"},
                                    {"Replay", "replay"},
                                    {"Experiments", "experiments"},
                                    {"Build", "build"}}) {
    desktop.click(fmt::format("page:{}", page));
    const std::string divider = fmt::format("divider:{}", panel);
    desktop.click(divider);
    EXPECT_TRUE(eventually([&] { return desktop.place(divider).max.x == 1280; })) << page;
  }
  desktop.click("plots:Timing");
  desktop.place("plots");

  desktop.restart();
  desktop.await("page", "Build");
  EXPECT_EQ(desktop.place("divider:build").max.x, 1280);
  EXPECT_GT(desktop.place("plots").height(), 200);
  desktop.click("page:Sandbox");
  desktop.await("page", "Sandbox");
  desktop.await_frames(4);
  EXPECT_EQ(desktop.place("scene").size(), resized);
}

}  // namespace
}  // namespace looplab::test
