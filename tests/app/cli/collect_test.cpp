#include <sys/stat.h>

#include "tests/app/program.hpp"
#include "tests/support/homework.hpp"

namespace looplab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Collect : public testing::Test {
 protected:
  Collect() {
    std::filesystem::create_directories(folder / "in/b");
    folder.write("lesson.json", homework_text());
    folder.write("handout.json", handout_text(homework()));
    folder.write("in/z.json", sheet_a);
    folder.write("in/b/sheet.json", sheet_text(homework_sheet("Student B", 0, 0)));
  }

  Csv marks() const { return Csv(contents_of(folder / "marks.csv").substr(3)); }

  Program looplab;
  const TempDir& folder = looplab.folder;
  std::string sheet_a = sheet_text(homework_sheet("Student A"));
};

TEST_F(Collect, MarksEachSheetInAFolderOnce) {
  folder.write("in/.DS_Store", "hidden");
  const Outcome outcome = looplab("collect in ./in/z.json --lesson lesson.json --csv marks.csv");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(outcome.out, "Marked 2 sheets in marks.csv\n");
  EXPECT_THAT(marks().texts("file"), ElementsAre("in/z.json", "in/b/sheet.json"));
  EXPECT_THAT(marks().numbers("score"), ElementsAre(2, 1));
  EXPECT_EQ(looplab("collect --lesson lesson.json in").out, contents_of(folder / "marks.csv"));
}

TEST_F(Collect, TakesSheetsOnBothSidesOfTheEndOfTheOptions) {
  folder.write("-c.json", sheet_text(homework_sheet("Student C")));
  EXPECT_EQ(looplab("collect in/z.json --lesson lesson.json --csv marks.csv -- in/b -c.json").err,
            "");
  EXPECT_THAT(marks().texts("name"), ElementsAre("Student A", "Student B", "Student C"));
}

TEST_F(Collect, ACorrectedAnswerChangesTheMarks) {
  folder.write("lesson.json",
               with_first_replaced(homework_text(), R"("answer": 2)", R"("answer": 1)"));
  EXPECT_EQ(looplab("collect in --lesson lesson.json --csv marks.csv").status, 0);
  EXPECT_THAT(marks().numbers("score"), ElementsAre(1, 2));
}

TEST_F(Collect, NamesEachBadFileAndCollectsTheRest) {
  folder.write("in/cut.json", sheet_a.substr(0, 80));
  folder.write("in/essay.txt", "My answers");
  folder.write("in/other.json", sheet_text(blank_sheet(load_lesson("1"))));
  ASSERT_EQ(mkfifo((folder / "in/pipe").c_str(), 0600), 0);
  const Outcome outcome =
      looplab("collect in handout.json gone.json --lesson lesson.json --csv marks.csv");
  EXPECT_EQ(outcome.status, 2);
  for (const char* line :
       {"in/cut.json:4:[0-9]+: not valid JSON", "in/essay.txt: this is not an answer sheet",
        "in/other.json:4:3: \"title\": this sheet belongs to another lesson",
        "in/pipe: this is not an ordinary file",
        "handout.json:2:3: \"format\": this is a lesson or a handout", "gone.json: No such file",
        "the table has 2 sheets; 6 files were left out"})
    EXPECT_THAT(outcome.err, testing::ContainsRegex(line));
  EXPECT_THAT(marks().texts("name"), ElementsAre("Student A", "Student B"));
}

TEST_F(Collect, PointsOutTwoSheetsWithOneName) {
  folder.write("in/again.json", sheet_text(homework_sheet("student a ")));
  const Outcome outcome = looplab("collect in --lesson lesson.json --csv marks.csv");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("each has a row: in/again.json, in/z.json"));
  EXPECT_EQ(marks().size(), 3);
}

TEST_F(Collect, NeverWritesOverAnInput) {
  expect_failure(looplab("collect in --lesson lesson.json --csv ./lesson.json"), 2,
                 "the same file");
  // The second is `--csv in/*`, with the table's name forgotten.
  for (const std::string words : {"in --csv in/z.json", "--csv in/z.json in/b"})
    expect_failure(looplab("collect --lesson lesson.json " + words), 2, "is an answer sheet");
  EXPECT_EQ(contents_of(folder / "in/z.json"), sheet_a);
  EXPECT_EQ(contents_of(folder / "lesson.json"), homework_text());
}

TEST_F(Collect, TheLessonAndAnEarlierTableMayLieAmongTheSheets) {
  folder.write("in/lesson.json", homework_text());
  for (int time = 0; time < 2; ++time) {
    const Outcome outcome = looplab("collect in --lesson in/lesson.json --csv in/marks.csv");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
}

TEST_F(Collect, AnEditedTableIsKeptAndOneThatOnlyLacksRowsIsNot) {
  const std::string command = "collect . --lesson lesson.json --csv marks.csv";
  std::filesystem::remove(folder / "handout.json");
  looplab(command);
  folder.write("in/late.json", sheet_text(homework_sheet("Student AB")));
  EXPECT_EQ(looplab(command).err, "");
  EXPECT_THAT(folder.names_ending(".csv"), ElementsAre("marks.csv"));

  const std::string edited = contents_of(folder / "marks.csv").substr(3) + "Student D,,2\n";
  folder.write("marks.csv", edited);
  const Outcome outcome = looplab(command);
  EXPECT_EQ(outcome.status, 0);
  const std::string kept = folder.names_ending("-marks.csv").at(0);
  EXPECT_THAT(outcome.err, HasSubstr("kept as " + kept));
  EXPECT_EQ(contents_of(folder / kept), edited);
  EXPECT_EQ(marks().size(), 3);
  EXPECT_EQ(looplab(command).err, "");
}

TEST_F(Collect, ASheetThatIsNotUtf8IsNamedAndTheRestAreCollected) {
  folder.write("in/sjis.json", with_first_replaced(sheet_a, "Student A", "\x8E\x52\x93\x63"));
  const Outcome outcome = looplab("collect in --lesson lesson.json --csv marks.csv");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("in/sjis.json:3: this is not UTF-8 text; save it as UTF-8"));
  EXPECT_THAT(marks().texts("name"), ElementsAre("Student A", "Student B"));
}

TEST_F(Collect, WithNoSheetItKeepsTheEarlierTable) {
  folder.write("marks.csv", "earlier");
  const Outcome outcome = looplab("collect in --lesson 1 --csv marks.csv");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("no table was written"));
  EXPECT_EQ(contents_of(folder / "marks.csv"), "earlier");
}

TEST_F(Collect, BadUsageIsRefused) {
  expect_failure(looplab("collect in --lesson handout.json"), 2, "is a handout");
  expect_failure(looplab("collect in"), 2, "--lesson is required");
  expect_failure(looplab("collect --lesson lesson.json"), 2, "FILE is required");
  expect_failure(looplab("collect in --lesson lesson.json --cvs a"), 2, "did you mean --csv?");
  expect_failure(looplab("collect in --lesson lesson.json --csv no/a.csv"), 2,
                 "cannot write no/a.csv");
  for (int i = 0; i < 10'000; ++i) folder.write("in/" + std::to_string(i), "");
  expect_failure(looplab("collect in --lesson lesson.json"), 2, "limit of 10,000 files");
}

TEST_F(Collect, CheckKnowsHandoutsAndSheets) {
  EXPECT_EQ(looplab("check lesson.json").out,
            "lesson.json: a valid lesson, \"Slow steps\", of 2 steps\n");
  EXPECT_EQ(looplab("check handout.json").out,
            "handout.json: a valid handout, \"Slow steps\", of 2 steps\n");
  folder.write("a.json", sheet_text(homework_sheet("Student A", 0, std::nullopt)));
  EXPECT_EQ(looplab("check a.json").out,
            "a.json: a valid answer sheet for \"Slow steps\", by \"Student A\", with 1 of 2 "
            "predictions\n");
}

}  // namespace
}  // namespace looplab::test
