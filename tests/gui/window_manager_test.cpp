// The window with and without a window manager.
#include <gmock/gmock.h>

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
  expect_presenting_to_leave_it_in_place(desktop);
}

}  // namespace
}  // namespace looplab::test
