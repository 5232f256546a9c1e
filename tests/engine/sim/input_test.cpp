// How presses get from frames to steps, and what is counted on the way.
#include <gmock/gmock.h>

#include "engine/core/random.hpp"
#include "tests/support/played_scene.hpp"
#include "tests/support/recorded_run.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

/// Its speed in cm/s is the number of times that a step has acted on K.
std::shared_ptr<const Scene> kick_counter() {
  return scene_with(R"("gravity": [0, 0], "bounds": {"width": 2000}, "solver": {"sleep": false},
      "bodies": [{"thrusters": [{"type": "kick", "speed": 0.01, "forward": "K"}]}])");
}

struct Tapped {
  Progress counts;
  long kicks = 0;
};

Tapped tap_for_a_minute(const std::string& settings) {
  Runner runner(kick_counter(), settings_with("hold-energy=off watch=1 taps=3 " + settings));
  Capture seen;
  runner.meter().add_observer(seen);
  runner.advance_to(60s);
  Settings idle = runner.settings();
  idle.taps = 0;
  runner.configure(idle);
  runner.advance_to(62s);
  const Progress counts = runner.finish().progress;
  EXPECT_NEAR(static_cast<double>(counts.presses), 180, 2);
  return {counts, std::lround(seen.steps.back().motion.speed_m_s * 100)};
}

TEST(Input, QueuedPressesEachActOnceUnderAnyLoop) {
  for (const char* loop :
       {"mode=single frame-cost=900", "mode=single step=accumulator frame-cost=90",
        "mode=single step=accumulator hz=10", "mode=multi hz=7"}) {
    const auto [counts, kicks] = tap_for_a_minute(loop);
    EXPECT_EQ(kicks, counts.presses) << loop;
    EXPECT_EQ(counts.lost_presses + counts.doubled_presses, 0) << loop;
  }
}

TEST(Input, PollingLosesTheTapsThatFitBetweenTwoFrames) {
  const auto [counts, kicks] = tap_for_a_minute("input=polled mode=single frame-cost=150");
  EXPECT_NEAR(static_cast<double>(counts.lost_presses) / 180, 1 - 60.0 / 150, 0.1);
  EXPECT_EQ(kicks, counts.presses - counts.lost_presses);
  EXPECT_EQ(counts.doubled_presses, 0);
}

TEST(Input, PollingLosesThePressesOfFramesWithNoStep) {
  for (const char* loop : {"mode=single step=accumulator", "mode=multi"}) {
    const auto [counts, kicks] = tap_for_a_minute(std::string("input=polled hz=15 ") + loop);
    EXPECT_NEAR(static_cast<double>(counts.lost_presses) / 180, 1 - 15.0 / 60, 0.1) << loop;
    EXPECT_EQ(kicks, counts.presses - counts.lost_presses) << loop;
  }
}

TEST(Input, PollingDoublesThePressesOfFramesWithTwoSteps) {
  const auto [counts, kicks] = tap_for_a_minute("input=polled mode=single step=accumulator hz=90");
  EXPECT_NEAR(static_cast<double>(counts.doubled_presses) / 180, 0.5, 0.1);
  EXPECT_EQ(kicks, counts.presses + counts.doubled_presses);
  EXPECT_EQ(counts.lost_presses, 0);
}

TEST(Input, APolledKeyThatIsHeldIsLostOnlyIfNoStepComesWhileItIsDown) {
  Controls controls;
  controls.set_way(InputWay::polled);
  controls.read({{key("D", 100)}});
  controls.read({});
  controls.begin_step();
  controls.begin_step();
  controls.read({{key("D", 0)}});
  EXPECT_EQ(controls.counts().lost_presses + controls.counts().doubled_presses, 0);
  controls.read({{key("D", 100)}});
  controls.read({{key("D", 0)}});
  EXPECT_EQ(controls.counts().lost_presses, 1);
}

TEST(Input, AFloodOfPressesIsTakenAtOnceAndLeavesNoKeyDown) {
  PlayedScene game(kick_counter());
  for (int i = 0; i < 400; ++i) game.tap("K");
  game.run(0);
  EXPECT_NEAR(game.body(1, "speed_m_s"), 4, 1e-4);
  EXPECT_TRUE(game.simulation.controls().held().any());
  game.run(0);
  EXPECT_NEAR(game.body(1, "speed_m_s"), 4, 1e-4);
  EXPECT_TRUE(game.simulation.controls().held().none());
}

// The clock is real, so the steps that the presses land on differ from run to run.
TEST(Input, APlayedGameReplaysExactlyFromAnyReset) {
  const auto scene = load_scene("rally");
  Settings settings = scene->settings;
  settings.hz = 500;
  settings.fps = 300;
  Runner runner(scene, settings);
  const RecordedRun recorded(runner);
  Random random(5);
  constexpr std::array keys{"Left", "Right", "Up", "Space", "Pad RT"};
  for (int frame = 0; frame < 200; ++frame) {
    for (std::size_t n = random.below(3); n > 0; --n)
      runner.press(key(keys.at(random.below(keys.size())), 50 * static_cast<int>(random.below(3))));
    if (frame == 60) settings.input = InputWay::polled;
    if (frame == 90) settings.mode = Mode::single;
    if (frame == 110) settings.input = InputWay::events;
    runner.configure(settings);
    if (frame == 130) {
      EXPECT_TRUE(runner.post(Reset{}));
    }
    runner.frame();
  }
  EXPECT_GT(runner.finish().progress.presses, 20);

  Recording recording = recorded.read();
  EXPECT_EQ(first_difference(recording), std::nullopt);
  Replayer seeking(recording);
  seeking.approach(std::ssize(recording.steps));
  EXPECT_GT(seeking.position(), 0);
  while (!seeking.at_end()) seeking.step();
  EXPECT_EQ(seeking.first_difference(), std::nullopt);

  std::erase_if(recording.commands, [](const RecordedCommand& each) {
    return std::holds_alternative<ReadInput>(each.command);
  });
  EXPECT_NE(first_difference(recording), std::nullopt);
}

}  // namespace
}  // namespace looplab::test
