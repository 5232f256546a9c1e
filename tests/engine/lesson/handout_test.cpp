// Lesson format 2, and the handouts that are made from lessons.
#include <gmock/gmock.h>

#include "engine/lesson/lesson_player.hpp"
#include "engine/scene/scene_file.hpp"
#include "tests/support/homework.hpp"
#include "tests/support/recorded_run.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(LessonFile, AnEmbeddedSceneComesBeforeABuiltInOneOfItsName) {
  std::string text = with_first_replaced(homework_text(), R"("drop",)", R"("contact",)");
  const Lesson lesson = lesson_from(with_first_replaced(text, R"("drop":)", R"("contact":)"));
  for (const LessonStep& step : lesson.steps) {
    EXPECT_EQ(step.scene->name, "Drop");
    EXPECT_TRUE(step.scene_is_embedded);
    EXPECT_EQ(step.scene_origin, "");
  }
}

TEST(LessonFile, ARunOfAnEmbeddedSceneRecordsTheSceneAlone) {
  Runner runner(homework().steps[0].scene, settings_with());
  const RecordedRun recorded(runner);
  runner.advance_to(200ms);
  runner.finish();
  EXPECT_THAT(recorded.text(), Not(HasSubstr("explanation")));
  EXPECT_EQ(recorded.read().scene->name, "Drop");
}

TEST(LessonFile, MistakesInTheKeysOfVersion2AreNamed) {
  const auto refusal = [](const std::string& text, const char* from, const char* to) {
    return message_of(ErrorCode::bad_file,
                      [&] { lesson_from(with_first_replaced(text, from, to)); });
  };
  const std::string lesson = homework_text();
  EXPECT_EQ(refusal(lesson, R"("version": 2)", R"("version": 1)"),
            R"(l.json:3:2: "scenes": this needs "version": 2)");
  EXPECT_THAT(refusal(lesson, R"("circle": 0.5)", R"("circle": -1)"), HasSubstr("l.json:4:"));
  EXPECT_THAT(refusal(lesson, R"("drop",)", R"("dorp",)"), HasSubstr(R"("scenes", choose drop)"));
  EXPECT_THAT(refusal(lesson, "buffers", "threads"),
              HasSubstr("is not accumulator, buffers or latency"));
  EXPECT_THAT(refusal(lesson, R"("expect")", R"("readouts")"), HasSubstr("only a handout"));
  EXPECT_THAT(refusal(lesson, R"("summary")", R"("handout": true, "summary")"),
              HasSubstr(R"("answer": a handout cannot have this)"));
  const std::string handout = handout_text(homework());
  EXPECT_THAT(refusal(handout, "realtime_factor", "main_fps"), HasSubstr("appears twice"));
  EXPECT_THAT(refusal(handout, "main_fps", "main_fsp"), HasSubstr(R"(did you mean "main_fps")"));
}

TEST(Handout, IsTheSameWhateverTheAnswersAndCommentsAre) {
  std::string other = with_first_replaced(homework_text(), R"("answer": 2)", R"("answer": 1)");
  other = with_first_replaced(other, "of real speed", "of the clock's speed");
  other = with_first_replaced(other, "[0.43, 0.51]", "[0, 1] /* slow motion */");
  other = with_first_replaced(other, R"("name": "Drop",)", R"("name": "Drop", /* it slows */)");
  EXPECT_EQ(handout_text(lesson_from(other)), handout_text(homework()));
}

TEST(Handout, AsksAndMeasuresWhatItsLessonDoes) {
  std::vector lessons{homework()};
  for (const std::string_view name : built_in_names("lesson"))
    lessons.push_back(load_lesson(std::string(name)));
  for (const Lesson& lesson : lessons) {
    SCOPED_TRACE(lesson.title);
    const Lesson handout = lesson_from(handout_text(lesson));
    EXPECT_TRUE(handout.handout);
    EXPECT_EQ(handout.summary, lesson.summary);
    EXPECT_EQ(lesson_identity(handout), lesson_identity(lesson));
    EXPECT_EQ(handout_text(handout), handout.source);
    const auto parts = [](const LessonStep& step) {
      std::vector<const Metric*> readouts;
      readouts.reserve(step.expected.size());
      for (const Expectation& expected : step.expected) readouts.push_back(expected.metric);
      return std::tuple(step.title, step.intro, step.diagram, step.settings, step.measure, readouts,
                        scene_text(*step.scene));
    };
    for (std::size_t i = 0; i < lesson.steps.size(); ++i)
      EXPECT_EQ(parts(handout.steps.at(i)), parts(lesson.steps[i]));
  }
}

TEST(Handout, HoldsOneCopyOfASceneFileAndNeedsItNoLonger) {
  std::string text = with_first_replaced(homework_text(), R"("drop",)", R"("slows.json",)");
  text = with_first_replaced(text, R"("contact")", R"("./slows.json")");
  std::string handout;
  {
    const TempDir dir;
    dir.write("slows.json", R"({"format": "looplab-scene", "version": 1, "name": "Mine"})");
    handout = handout_text(lesson_from(text, dir.path()));
  }
  EXPECT_THAT(handout, Not(HasSubstr("slows")));
  EXPECT_THAT(handout, Not(HasSubstr("Drop")));
  const Lesson opened = lesson_from(handout);
  EXPECT_EQ(opened.steps[0].scene->name, "Mine");
  EXPECT_EQ(opened.steps[0].scene, opened.steps[1].scene);
}

TEST(Handout, IsRefusedIfNoLooplabCouldOpenIt) {
  Lesson lesson = homework();
  Scene large = *lesson.steps[0].scene;
  large.description.assign(std::size_t{32} << 20, 'x');
  lesson.steps[0].scene = std::make_shared<const Scene>(large);
  EXPECT_THAT(message_of(ErrorCode::bad_value, [&] { handout_text(lesson); }),
              HasSubstr("limit of 32 MiB"));
}

TEST(Handout, WaitsForAPredictionThatALessonCanSkip) {
  using enum LessonPlayer::Phase;
  const Lesson lesson = homework();
  const Lesson handout = lesson_from(handout_text(lesson));
  Settings settings;
  LessonPlayer player;
  player.open(&lesson);
  EXPECT_TRUE(player.forward(settings));
  EXPECT_EQ(player.phase(), change);
  player.open(&handout);
  EXPECT_TRUE(player.forward(settings));
  EXPECT_EQ(player.phase(), predict);
  player.predict(0);
  EXPECT_EQ(player.phase(), change);
}

}  // namespace
}  // namespace looplab::test
