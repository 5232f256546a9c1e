// The window during a physics step of about a minute. That a program ended within the step shows in
// its lack of a summary.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

#include "engine/scene/scene_file.hpp"
#include "tests/gui/desktop.hpp"
#include "tests/gui/drop.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/homework.hpp"

namespace looplab::test {
namespace {

class Heap : public testing::Test {
 protected:
  static constexpr int count = 900;

  void SetUp() override {
    if (!has_box2d_2())
      GTEST_SKIP() << "Box2D 3 sweeps no bullet against another, so no step is long";
  }

  /// Bullets on one spot, each of which Box2D sweeps against all the others.
  static std::string heap_text() {
    std::string text = R"({"format": "looplab-scene", "version": 2, "bodies": [)";
    for (int i = 0; i < count; ++i) {
      text += fmt::format(
          R"({{"position": [{}e-2, {}e-2], "velocity": [40, {}], "bullet": true, "shapes": [{{"box": [1, 1]}}]}},)",
          i % 30, i / 30, i % 5 * 15 - 30);
    }
    return text + "]}";
  }

  static void await_waiting(const Desktop& desktop, const std::string& part) {
    ASSERT_TRUE(
        eventually([&] { return desktop.state("waiting").find(part) != std::string::npos; }));
  }
  static void expect_ended_within_the_step(const Outcome& outcome) {
    expect_failure(outcome, 1, "within a long physics step");
  }

  const TempDir dir;
  const std::string heap = dir.write("heap.json", heap_text());
};

TEST_F(Heap, InMultiModeTheWindowSwitchesPagesSavesAndQuits) {
  Desktop desktop(heap + " --json --record r");
  await_waiting(desktop, "which has taken");
  desktop.xdotool("key m");
  desktop.await("mode", "single");
  for (const std::string page : {"Experiments", "Replay", "Compare", "Sandbox"}) {
    desktop.click("page:" + page);
    desktop.await("page", page);
  }
  desktop.xdotool("key ctrl+shift+s");
  desktop.type_into("file name:entry", "ctrl+a b");
  desktop.await("title", "b.json – Looplab");
  EXPECT_EQ(load_scene(dir / "b.json")->bodies.size(), count);
  EXPECT_EQ(desktop.state("steps"), "0");
  expect_ended_within_the_step(desktop.quit());
  EXPECT_THAT(Program()("replay " + desktop.folder() / "r").out, testing::EndsWith("exactly\n"));
  EXPECT_TRUE(std::filesystem::exists(desktop.home() / ".config/looplab/preferences.json"));
}

TEST_F(Heap, InSingleModeASignalEndsItAndTheLastEditIsRecovered) {
  Desktop desktop("--json");
  desktop.xdotool("key m ctrl+n");
  desktop.await("bodies", "0");
  drop_file(
      desktop.display(), std::stoul(desktop.xdotool("search --name Looplab")),
      dir.write("single.json", with_first_replaced(heap_text(), R"("bodies")",
                                                   R"("settings": {"mode": "single"}, "bodies")")));
  desktop.await("bodies", std::to_string(count));  // Build keeps it paused
  desktop.click("page:Compare");
  desktop.place("Compare anyway");
  desktop.click("page:Build");
  desktop.await("page", "Build");
  desktop.xdotool("key 1 mousemove 400 200 click 1 key space");
  ASSERT_TRUE(eventually([&] {
    const std::string frame = desktop.state("frame");
    std::this_thread::sleep_for(std::chrono::seconds(1));  // a held frame gives no sign of itself
    return desktop.state("frame") == frame && desktop.state("bodies") == std::to_string(count + 1);
  }));
  desktop.process().signal(SIGTERM);
  expect_ended_within_the_step(desktop.process().wait());
  desktop.start("");
  desktop.click("Recover");
  desktop.await("bodies", std::to_string(count + 1));
}

TEST_F(Heap, AnExperimentsEstimateIsLeftBehind) {
  Desktop desktop("cradle");
  drop_file(
      desktop.display(), std::stoul(desktop.xdotool("search --name Looplab")),
      dir.write("e.json", R"({"format": "looplab-experiment", "version": 1, "scene": "heap.json",
                                    "settings": {"clock": "virtual"}})"));
  desktop.await_drawn("Estimating its time…");
  desktop.await_frames(60);
  desktop.click("Start");
  await_waiting(desktop, "An earlier job");
  desktop.click("page:Sandbox");
  await_waiting(desktop, "An earlier job");
  EXPECT_EQ(desktop.quit().status, 0);
}

}  // namespace
}  // namespace looplab::test
