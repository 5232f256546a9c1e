#include "app/tools/lesson_draft.hpp"

#include <gmock/gmock.h>

#include "app/tools/marking.hpp"
#include "app/ui/teaching/lesson_file.hpp"
#include "engine/lesson/lesson_player.hpp"
#include "tests/support/homework.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(LessonDraft, ACopyOfEachBuiltInLessonIsCompleteAndIsSavedWhole) {
  for (const std::string_view name : built_in_names("lesson")) {
    const LessonDraft draft(load_lesson(std::string(name)));
    EXPECT_TRUE(draft.is_complete()) << name;
    LessonDraft again(lesson_from(lesson_file_text(draft.lesson())));
    ASSERT_EQ(again.lesson().steps.size(), draft.lesson().steps.size());
    for (std::size_t i = 0; i < draft.lesson().steps.size(); ++i) {
      LessonStep step = again.lesson().steps[i];
      EXPECT_EQ(step.scene->source, draft.lesson().steps[i].scene->source);
      step.scene = draft.lesson().steps[i].scene;
      EXPECT_TRUE(step == draft.lesson().steps[i]) << name << ' ' << i;
    }
  }
}

TEST(LessonDraft, AGestureIsUndoneAtOnceAndSoIsEachMoveOfAStep) {
  LessonDraft draft(homework());
  const Lesson start = draft.lesson();
  draft.set_heading("A", "");
  draft.set_heading("AB", "");
  draft.move_step(1);
  EXPECT_EQ(draft.lesson().steps[0].title, "One thread");
  draft.add_step();
  draft.select(0);
  draft.remove_step();
  const Lesson end = draft.lesson();
  EXPECT_EQ(end.steps.at(0).title, "Expensive steps");
  for (int i = 0; i < 4; ++i) draft.undo();
  EXPECT_TRUE(draft.lesson() == start);
  EXPECT_FALSE(draft.can_undo());
  for (int i = 0; i < 4; ++i) draft.redo();
  EXPECT_TRUE(draft.lesson() == end);
}

TEST(LessonDraft, TheAuthorsRangesStayAndProposedOnesFollowTheRun) {
  LessonDraft draft(homework());
  LessonStep step = draft.step();
  step.question = "Another?";
  draft.set_step(step);
  EXPECT_EQ(draft.step().expected, homework().steps[0].expected);

  step.change.value = 40;
  draft.set_step(step);
  EXPECT_EQ(draft.step().expected, homework().steps[0].expected);

  for (Expectation& readout : step.expected) readout.range = any_value;
  draft.set_step(step);
  draft.propose_ranges(step, model_step(draft.lesson(), 0));
  step = draft.step();
  step.change.value = 50;
  draft.set_step(step);
  EXPECT_FALSE(draft.is_complete());
  draft.propose_ranges(step, model_step(draft.lesson(), 0));
  EXPECT_TRUE(draft.is_complete());
  EXPECT_EQ(draft.step().expected[0].range, (Range{57, 63}));
  EXPECT_EQ(draft.step().expected[1].range, (Range{0.31, 0.36}));  // a third of real time
}

// Or a computer that kept up would be told that its run is unusual.
TEST(LessonDraft, AProposedRangeHoldsAllThatCountsAsKeepingUp) {
  for (const Metric& metric : all_metrics()) {
    for (const double value : {0.0, 1.0, 7.0, 59.94, 1234.0}) {
      const Range range = proposed_range(metric, value);
      const Range kept = kept_up_range(metric, value).value_or(Range{value, value});
      EXPECT_LE(range.low, kept.low) << metric.key << ' ' << value;
      EXPECT_GE(range.high, std::isinf(kept.high) ? value : kept.high)
          << metric.key << ' ' << value;
    }
  }
}

TEST(LessonDraft, OnlyAFileWhoseMistakesAreGapsCanBeEdited) {
  LessonDraft draft(homework());
  draft.add_step();
  const std::string unfinished = lesson_file_text(draft.lesson());
  const ExaminedLesson found = examine_lesson({"my file.json", unfinished}, {});
  EXPECT_EQ(found.mistakes.size(), 7);
  EXPECT_TRUE(found.can_be_edited);
  EXPECT_EQ(lesson_file_text(LessonDraft(found.lesson).lesson()), unfinished);
  for (const auto& [from, to] : {std::pair{"\"intro\"", "\"intr\""},
                                 {"\"contact\"", "\"gone.json\""},
                                 {"\"objects\": 20", "\"objects\": -1"},
                                 {"\"circle\"", "\"ball\""}})
    EXPECT_FALSE(examine_lesson({"l", with_first_replaced(unfinished, from, to)}, {}).can_be_edited)
        << to;
}

TEST(Marking, OneSheetBringsItsNeighboursAndFindsTheLessonBesideThem) {
  const TempDir folder;
  folder.write("lesson.json", homework_text());
  folder.write("handout.json", handout_text(homework()));
  folder.write("b.json", sheet_text(homework_sheet("B", 0, std::nullopt)));
  folder.write("c.json", sheet_text(homework_sheet("C")).substr(0, 60));
  folder.write("d.json", sheet_text(blank_sheet(load_lesson("1"))));
  const std::filesystem::path first = folder.write("a.json", sheet_text(homework_sheet("A")));
  Marking marking;
  marking.add({&first, 1}, true, {load_lesson("1")});
  ASSERT_NE(marking.table(), nullptr);
  EXPECT_THAT(marking.table()->votes(0), ElementsAre(1, 1));
  EXPECT_THAT(marking.table()->votes(1), ElementsAre(1, 0, 0));
  EXPECT_THAT(Csv(marking.table()->csv()).numbers("score"), ElementsAre(2, 0));
  EXPECT_THAT(marking.problems(),
              ElementsAre(testing::StartsWith("c.json:"), HasSubstr("another lesson")));
}

TEST(Marking, ARewordedLessonIsUsedOnlyWhenAskedFor) {
  const TempDir folder;
  folder.write("lesson.json", with_first_replaced(homework_text(), "Slow motion", "Slow-motion"));
  const std::filesystem::path sheet = folder.write("a.json", sheet_text(homework_sheet("A")));
  Marking marking;
  marking.add({&sheet, 1}, true, {});
  EXPECT_EQ(marking.table(), nullptr);
  ASSERT_TRUE(marking.has_other_version());
  marking.use_other_version();
  ASSERT_NE(marking.table(), nullptr);
  EXPECT_EQ(marking.table()->rows().at(0).score, 2);
}

TEST(Marking, SheetsWaitForTheirLessonAndAHandoutIsNone) {
  const TempDir inbox;
  const TempDir elsewhere;
  std::filesystem::create_directories(inbox.path() / "week" / "a");
  inbox.write("week/a/sheet.json", sheet_text(homework_sheet("A")));
  inbox.write("week/handout.json", handout_text(homework()));
  Marking marking;
  marking.add(std::vector{inbox.path() / "week"}, true, {});
  EXPECT_EQ(marking.table(), nullptr);
  EXPECT_EQ(marking.wanted_title(), "Slow steps");
  marking.add(std::vector<std::filesystem::path>{elsewhere.write("l.json", homework_text())}, true,
              {});
  ASSERT_NE(marking.table(), nullptr);
  EXPECT_EQ(marking.table()->rows().at(0).file, "a/sheet.json");
  EXPECT_THAT(marking.problems(), ElementsAre());
}

}  // namespace
}  // namespace looplab::test
