// A lesson's result on computers that keep up with it, and on those that do not.
#include "tests/support/slow_computer.hpp"

#include <gmock/gmock.h>

#include "tests/support/homework.hpp"

namespace looplab::test {
namespace {

Lesson only_step(Lesson lesson, std::size_t index) {
  lesson.steps = {LessonStep(lesson.steps.at(index))};
  return lesson;
}

LessonPlayer played(const Lesson& lesson, SlowComputer computer) {
  LessonPlayer player;
  player.open(&lesson);
  computer.play(player);
  return player;
}

TEST(SlowComputers, GetTheModelsResultInALessonAndInItsHandout) {
  const Metric& speed = metric_named("realtime_factor");
  const Lesson lesson = load_lesson("speed");
  for (const Lesson& each : {lesson, lesson_from(handout_text(lesson))}) {
    const LessonPlayer player = played(each, {.drawing_ms = 20});
    EXPECT_NEAR(player.live().result.value(speed), 1, 0.01);
    EXPECT_NEAR(player.result().value(speed), 2, 0.01);
    EXPECT_NEAR(player.outcome().before_change(speed).value_or(0), 1, 0.01);
    EXPECT_EQ(player.outcome().basis, "modelled");
  }
}

TEST(SlowComputers, KeepTheirMeasurementOfAStepThatLeavesThemTime) {
  const Lesson lesson = only_step(load_lesson("speed"), 1);  // 30 FPS, and then 15
  const LessonPlayer player = played(lesson, {.drawing_ms = 20});
  EXPECT_EQ(player.outcome().basis, "emulated");  // it has a display
  EXPECT_NEAR(player.result().value(metric_named("frame_work_mean_ms")), 60, 0.1);
}

TEST(SlowComputers, AreFoundOutByTheTimeBeforeTheChangeToo) {
  const Lesson lesson = load_lesson("vsync");  // 60 FPS, and then 30
  const Metric& rate = metric_named("main_fps");
  const LessonPlayer player = played(lesson, {.drawing_ms = 15});
  EXPECT_NEAR(player.live().result.value(rate), 30, 0.1);
  EXPECT_NEAR(player.outcome().before_change(rate).value_or(0), 60, 0.1);
}

TEST(SlowComputers, AreFoundOutByALatencyAtTheRightRate) {
  const Lesson lesson = only_step(load_lesson("latency"), 2);  // late pacing
  const LessonPlayer player = played(lesson, {.drawing_ms = 5});
  EXPECT_NEAR(player.live().result.value(metric_named("main_fps")), 30, 0.1);
  EXPECT_TRUE(player.fell_behind());
}

TEST(SlowComputers, AreMeasuredAnewWhenTheStepIsRepeatedOrTheControlIsMoved) {
  const Lesson lesson = load_lesson("speed");
  LessonPlayer player = played(lesson, {.drawing_ms = 20});
  player.restart_step();
  SlowComputer{}.play(player);
  EXPECT_EQ(player.outcome().basis, "emulated");  // it has a display

  player.restart_step();
  SlowComputer{}.measure(player);
  player.on_frame({}, player.step().settings);
  EXPECT_FALSE(player.awaits_model());
  EXPECT_EQ(player.phase(), LessonPlayer::Phase::change);
}

class EachLessonAnywhere : public testing::TestWithParam<int> {};

TEST_P(EachLessonAnywhere, GivesWhatItExpectsAndIsModelledOnlyWhereItMustBe) {
  const Lesson whole = load_lesson(std::to_string(GetParam()));
  for (std::size_t i = 0; i < whole.steps.size(); ++i) {
    const Lesson lesson = only_step(whole, i);
    SCOPED_TRACE(lesson.steps[0].title);
    const std::optional<StepRecord> model = model_of(lesson.steps[0], [] { return false; });
    for (const SlowComputer computer : {SlowComputer{}, {4, 0}, {40, 3}}) {
      LessonPlayer player;
      player.open(&lesson);
      computer.measure(player);
      player.conclude_with(model);
      EXPECT_TRUE(computer.drawing_ms > 0 || !player.fell_behind());
      for (const Expectation& expected : lesson.steps[0].expected) {
        EXPECT_TRUE(expected.holds_for(player.result()))
            << expected.metric->key << " is " << player.result().value(*expected.metric)
            << " with drawing of " << computer.drawing_ms << " ms";
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Lessons, EachLessonAnywhere, testing::Range(1, 15));

}  // namespace
}  // namespace looplab::test
