// The window on a bare X server, under a window manager, and on Wayland.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

#include "tests/gui/desktop.hpp"

namespace looplab::test {
namespace {

std::string geometry(const Desktop& desktop) {
  return desktop.xdotool("search --name Looplab getwindowgeometry");
}

void await_size(const Desktop& desktop, const std::string& size) {
  ASSERT_TRUE(eventually([&] { return geometry(desktop).find(size) != std::string::npos; }))
      << geometry(desktop);
  desktop.await_frames(5);
}

void expect_presenting_to_leave_it_in_place(const Desktop& desktop) {
  desktop.xdotool("search --name Looplab windowmove 200 100 windowsize 800 500 mousemove 600 300");
  await_size(desktop, "800x500");
  const std::string before = geometry(desktop);
  for (int trip = 0; trip < 3; ++trip) {
    desktop.xdotool("key F5");
    desktop.await("look", "en dark presenting");
    await_size(desktop, "1280x720");
    desktop.xdotool("key F5");
    desktop.await("look", "en dark");
    await_size(desktop, "800x500");
    EXPECT_EQ(geometry(desktop), before);
  }
}

TEST(WindowManager, WithNonePresentingFillsTheScreenAndLeavesTheWindowInPlace) {
  expect_presenting_to_leave_it_in_place(Desktop(""));
}

TEST(WindowManager, UnderOpenboxPresentingFillsTheScreenAndLeavesTheWindowInPlace) {
  const Desktop desktop("");
  const auto openbox = desktop.launch({"openbox", "--sm-disable", "--startup", "echo ready"});
  ASSERT_TRUE(eventually([&] { return openbox->out().find("ready") != std::string::npos; }));
  desktop.xdotool("search --name Looplab windowactivate --sync");
  EXPECT_EQ(desktop.xdotool("search --name Looplab getwindowname"), "Contact – Looplab\n");
  expect_presenting_to_leave_it_in_place(desktop);
}

/// Weston, in a window that fills the desktop's X screen, so that xdotool's keys reach it.
class Wayland : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(desktop.quit().status, 0);
    desktop.xdotool("mousemove 0 0");
    weston = desktop.launch({"env", runtime, "weston", "--backend=x11-backend.so", "--use-pixman",
                             "--width=1280", "--height=720", "--socket=wayland", "--no-config"});
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(sockets / "wayland"); }));
    desktop.xdotool("search --sync --class weston windowfocus --sync");
  }

  /// SDL waits for ever on a connection that has ended, and takes no notice of SIGTERM.
  void TearDown() override { desktop.process().signal(SIGKILL); }

  void open(const std::string& arguments) {
    desktop.start(arguments, {"DISPLAY", runtime, "WAYLAND_DISPLAY=wayland"});
  }

  TempDir sockets;
  std::string runtime = "XDG_RUNTIME_DIR=" + sockets.path().string();
  Desktop desktop{"", "1280x720"};
  std::unique_ptr<Process> weston;
};

TEST_F(Wayland, ASceneOpensWhateverTheLengthOfItsName) {
  open(desktop.folder().write(
      "long.json", fmt::format(R"({{"format": "looplab-scene", "version": 2, "name": "{}"}})",
                               std::string(5000, 'n'))));
  desktop.xdotool("key m");
  desktop.await("mode", "single");
}

TEST_F(Wayland, AMaximisedWindowComesBackFromPresenting) {
  open("");
  const std::string windowed = desktop.state("@scene");
  desktop.xdotool("key super+shift+m");
  ASSERT_TRUE(eventually([&] { return desktop.state("@scene") != windowed; }));
  desktop.await_frames(5);
  const std::string maximised = desktop.state("@scene");
  desktop.xdotool("key F5");
  desktop.await("look", "en dark presenting");
  desktop.await_frames(5);
  desktop.xdotool("key F5");
  desktop.await("look", "en dark");
  desktop.await("@scene", maximised);
  desktop.xdotool("key m");
  desktop.await("mode", "single");
}

}  // namespace
}  // namespace looplab::test
