// Answer sheets, and the table of marks.
#include <gmock/gmock.h>

#include <cmath>

#include "engine/lesson/marks.hpp"
#include "tests/support/homework.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Csv marks_of(const std::vector<AnswerSheet>& sheets) {
  std::vector<HandedInSheet> files;
  files.reserve(sheets.size());
  for (const AnswerSheet& sheet : sheets)
    files.push_back({std::to_string(files.size()) + ".json", sheet});
  const std::string text = MarksTable(homework(), files).csv();
  EXPECT_TRUE(text.starts_with("\xEF\xBB\xBFname,file,score,out_of,"));
  return Csv(text.substr(3));
}

TEST(AnswerSheet, SavedAndLoadedIsTheSame) {
  AnswerSheet sheet = homework_sheet("学生 \"A\"", 0, std::nullopt);
  sheet.steps[0].measured = {{"realtime_factor", 1.0 / 3}, {"main_fps", 1e-300}};
  sheet.steps[0].written = "Two lines,\n// and no comment \\";
  sheet.steps[0].change_made = true;
  sheet.steps[0].basis = "modelled";
  const TempDir dir;
  EXPECT_EQ(load_sheet(dir.write("a.json", sheet_text(sheet))), sheet);

  sheet.steps[1].measured = {{"main_fps", no_value}};
  EXPECT_TRUE(std::isnan(
      load_sheet(dir.write("a.json", sheet_text(sheet))).steps[1].measured.at(0).second));
}

TEST(AnswerSheet, TheIdentityFollowsTheQuestionsAndNotTheAnswers) {
  const auto keeps_identity = [](const char* from, const char* to) {
    return lesson_identity(lesson_from(with_first_replaced(homework_text(), from, to))) ==
           lesson_identity(homework());
  };
  EXPECT_TRUE(keeps_identity(R"("answer": 2)", R"("answer": 1)"));
  EXPECT_TRUE(keeps_identity("of real speed", "of the usual speed"));
  EXPECT_TRUE(keeps_identity("[50, 61]", "[55, 65]"));
  EXPECT_TRUE(keeps_identity(R"({"step-cost": 33})", R"({"step-cost": "33.0"})"));
  EXPECT_FALSE(keeps_identity("Slow steps", "Slower steps"));
  EXPECT_FALSE(keeps_identity("What if", "And if"));
  EXPECT_FALSE(keeps_identity("Why does", "How does"));
  EXPECT_FALSE(keeps_identity(R"("30 FPS", "Slow motion")", R"("Slow motion", "30 FPS")"));
  EXPECT_FALSE(keeps_identity(R"({"step-cost": 33})", R"({"step-cost": 34})"));
  EXPECT_FALSE(keeps_identity(R"({"step-cost": 33})", R"({"frame-cost": 33})"));
}

TEST(AnswerSheet, MistakesAreNamedWithTheirPlace) {
  const auto refusal = [](const std::string& from, const std::string& to) {
    const std::string text = with_first_replaced(sheet_text(homework_sheet("Student A")), from, to);
    return message_of(ErrorCode::bad_file,
                      [&] { read_sheet(Json::parse({"a.json", text}), homework()); });
  };
  const std::string first = R"("prediction": 2)";
  EXPECT_EQ(refusal(first, R"("prediction": 3)"),
            R"(a.json:7:6: "prediction": 3 is outside the range 1 to 2)");
  EXPECT_THAT(refusal('{' + first + "},", ""), HasSubstr("expected 2 entries, found 1"));
  EXPECT_THAT(refusal(first, R"("measured": {"speed": 1})"), HasSubstr("unknown metric"));
  EXPECT_THAT(refusal(first, R"("written": ")" + std::string(1001, 'x') + '"'),
              HasSubstr("limit of 1000 bytes"));
  EXPECT_THAT(refusal("Student A", std::string(101, 'x')), HasSubstr("limit of 100 bytes"));
  EXPECT_THAT(refusal(R"("version": 2)", R"("version": 3)"), HasSubstr("newer Looplab"));
  EXPECT_THAT(refusal(first, R"("basis": "guessed")"), HasSubstr("modelled"));
  const std::string identity = lesson_identity(homework());
  EXPECT_THAT(refusal(identity, "0"), HasSubstr("16 hexadecimal digits"));
  EXPECT_THAT(refusal(identity, "0123456789abcdef"),
              HasSubstr(R"(another version of "Slow steps")"));
}

TEST(Marks, EachSheetIsARowInTheOrderOfTheNames) {
  AnswerSheet full = homework_sheet("student b");
  full.steps[0].measured = {{"main_fps", 59.5}, {"realtime_factor", no_value}};
  full.steps[0].written = "It has its own thread,\nso \"frames\" go on.";
  const Csv table = marks_of({homework_sheet("Student C", 0, std::nullopt), full,
                              homework_sheet("Student A", 1, 2), homework_sheet(" ")});
  EXPECT_THAT(
      table.header(),
      ElementsAre("name", "file", "score", "out_of", "note", "step1_prediction", "step1_right",
                  "step1_main_fps", "step1_realtime_factor", "step1_written", "step2_prediction",
                  "step2_right", "step2_main_fps", "step1_basis", "step2_basis"));
  EXPECT_THAT(table.texts("file"), ElementsAre("3.json", "2.json", "1.json", "0.json"));
  EXPECT_THAT(table.numbers("score"), ElementsAre(2, 1, 2, 0));
  EXPECT_THAT(table.numbers("out_of"), testing::Each(2));
  EXPECT_THAT(table.texts("note"), ElementsAre("no name", "", "", "no prediction in 1 step"));
  EXPECT_THAT(table.texts("step2_right"), ElementsAre("1", "0", "1", ""));
  EXPECT_EQ(table.texts("step1_prediction")[3], "30 FPS");
  EXPECT_THAT(table.texts("step1_main_fps"), ElementsAre("", "", "59.5000", ""));
  EXPECT_THAT(table.texts("step1_realtime_factor"), testing::Each(""));
  EXPECT_EQ(table.texts("step1_written")[2], full.steps[0].written);
}

TEST(Marks, EachStepSaysWhetherItsValuesWereMeasured) {
  const std::string samples = LOOPLAB_SOURCE_DIR "/tests/samples/";
  const Csv table =
      marks_of({load_sheet(samples + "answers-1.json"), load_sheet(samples + "answers-2.json")});
  EXPECT_THAT(table.texts("step1_basis"), ElementsAre("unknown", "modelled"));
  EXPECT_THAT(table.texts("step2_basis"), ElementsAre("", "measured"));
}

TEST(Marks, AValueThatTheLessonNoLongerShowsKeepsItsColumn) {
  AnswerSheet sheet = homework_sheet("Student A");
  sheet.steps[1].measured = {{"escaped", 7}};
  EXPECT_THAT(marks_of({sheet}).texts("step2_escaped"), ElementsAre("7"));
}

TEST(Marks, SheetsWithOneNameAreAllKeptAndNoted) {
  const Csv table =
      marks_of({homework_sheet("Étudiant A"), homework_sheet("Student B"),
                homework_sheet(" étudiant a\u3000"), homework_sheet(""), homework_sheet("")});
  EXPECT_THAT(table.texts("note"), ElementsAre("no name", "no name", "", "2 sheets have this name",
                                               "2 sheets have this name"));
}

TEST(Marks, AStudentsTextStaysTextInASpreadsheet) {
  const auto cell_for = [](const std::string& text) {
    AnswerSheet sheet = homework_sheet(text);
    sheet.steps[0].written = text;
    const Csv table = marks_of({sheet});
    EXPECT_EQ(table.texts("name"), table.texts("step1_written"));
    return table.texts("name").at(0);
  };
  for (const std::string text : {"=1+1", " @SUM(A1)", "-2", "+x", "＝1+1", "007", "1/2", "1e5",
                                 "True", "Mar 5", "12:30 pm", "3月5日", "#N/A"})
    EXPECT_EQ(cell_for(text), '\'' + text);
  for (const std::string text : {"学生 A", "a;b,\"c\"", "30 FPS", "e", "May", "5 marks"})
    EXPECT_EQ(cell_for(text), text);
}

}  // namespace
}  // namespace looplab::test
