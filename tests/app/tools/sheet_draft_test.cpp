#include "app/tools/sheet_draft.hpp"

#include <gmock/gmock.h>

#include "tests/support/homework.hpp"
#include "tests/support/process.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/slow_computer.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

/// Plays a handout on the virtual clock, as the window does.
class Draft : public testing::Test {
 protected:
  using Phase = LessonPlayer::Phase;

  Draft() { player.open(&handout); }

  void play_until(Phase phase, std::size_t prediction, SheetDraft& draft) {
    player.restart_step();
    player.take_start();
    draft.follow(player);
    Settings settings = player.step().settings;
    settings.clock = ClockKind::modelled;
    runner.emplace(player.step().scene, settings);
    runner->meter().add_observer(player);
    player.predict(prediction);
    draft.follow(player);
    if (phase == Phase::change) return;
    player.forward(settings);
    runner->configure(settings);
    go_on_until(phase, draft);
  }

  void go_on_until(Phase phase, SheetDraft& draft) {
    while (player.phase() != phase) {
      runner->frame();
      draft.follow(player);
    }
  }

  static std::string next_problem(SheetDraft& draft) {
    std::optional<std::string> problem;
    eventually([&] { return problem || (problem = draft.take_problem()); });
    return problem.value_or("none");
  }

  TempDir dir;
  Lesson handout = lesson_from(handout_text(homework()));
  std::string file = lesson_identity(handout) + "-handout.json";
  LessonPlayer player;
  std::optional<Runner> runner;
};

TEST_F(Draft, IsOnDiskWhileTheStudentWorks) {
  SheetDraft draft(handout, dir.path());
  draft.set_name("Student A");
  play_until(Phase::explain, 1, draft);
  draft.set_written(0, "It has its own thread.");
  const StepAnswer& answer = draft.sheet().steps[0];
  EXPECT_EQ(answer.prediction, 1);
  EXPECT_THAT(
      answer.measured,
      testing::ElementsAre(testing::Pair("main_fps", testing::DoubleNear(60, 0.5)),
                           testing::Pair("realtime_factor", testing::DoubleNear(0.5, 0.02))));
  EXPECT_TRUE(eventually([&] { return contents_of(dir / file) == sheet_text(draft.sheet()); }));
  EXPECT_EQ(draft.take_problem(), std::nullopt);
}

TEST_F(Draft, HasTheModelledValuesOfAComputerThatFellBehindAndSaysSo) {
  SheetDraft draft(handout, {});
  for (const auto& [drawing_ms, basis] : {std::pair{40.0, "modelled"}, {2.0, "measured"}}) {
    player.restart_step();
    draft.follow(player);
    SlowComputer{drawing_ms}.play(player);
    draft.follow(player);
    EXPECT_EQ(draft.sheet().steps[0].basis, basis);
    EXPECT_NEAR(draft.sheet().steps[0].measured.at(0).second, 60, 0.1);
  }
}

TEST_F(Draft, TheLastOfManyChangesIsThereNextTime) {
  {
    SheetDraft draft(handout, dir / "new/sheets");
    for (int i = 0; i <= 200; ++i) draft.set_written(1, std::to_string(i));
  }
  EXPECT_EQ(SheetDraft(handout, dir / "new/sheets").sheet().steps[1].written, "200");
}

TEST_F(Draft, APredictionIsFinalOnceTheChangeIsMadeEvenAfterReopening) {
  {
    SheetDraft draft(handout, dir.path());
    play_until(Phase::change, 1, draft);
    EXPECT_EQ(draft.sheet().steps[0].prediction, 1);
    EXPECT_FALSE(draft.prediction_is_final(0));
    play_until(Phase::measure, 0, draft);
  }
  SheetDraft draft(handout, dir.path());
  EXPECT_TRUE(draft.prediction_is_final(0));
  EXPECT_FALSE(draft.prediction_is_final(1));
  play_until(Phase::explain, 1, draft);
  play_until(Phase::explain, 1, draft);
  EXPECT_EQ(draft.sheet().steps[0].prediction, 0);
  EXPECT_EQ(draft.sheet().steps[0].measured.size(), 2);
}

TEST_F(Draft, StartingAnewAlsoDropsTheMeasurementUnderWay) {
  {
    SheetDraft draft(handout, dir.path());
    draft.set_name("Student A");
    play_until(Phase::measure, 0, draft);
    draft.start_anew();
    go_on_until(Phase::explain, draft);
    EXPECT_EQ(draft.sheet(), blank_sheet(handout));
    play_until(Phase::change, 1, draft);
    EXPECT_EQ(draft.sheet().steps[0].prediction, 1);
    draft.start_anew();
  }
  EXPECT_EQ(load_sheet(dir / file), blank_sheet(handout));
}

TEST_F(Draft, IgnoresAnotherLessonAndThenWritesNothing) {
  {
    SheetDraft draft(load_lesson("1"), dir.path());
    play_until(Phase::measure, 0, draft);
    player.open(nullptr);
    draft.follow(player);
    EXPECT_EQ(draft.sheet(), blank_sheet(load_lesson("1")));
  }
  EXPECT_TRUE(std::filesystem::is_empty(dir.path()));
}

TEST_F(Draft, AnyTextIsCutSoThatTheSheetStillLoads) {
  SheetDraft draft(handout, {});
  draft.set_name(std::string(max_name_bytes - 1, 'x') + "学");
  draft.set_written(0, std::string(max_written_bytes, '\xFF'));
  EXPECT_EQ(draft.sheet().name, std::string(max_name_bytes - 1, 'x'));
  EXPECT_EQ(load_sheet(dir.write("a.json", sheet_text(draft.sheet()))), draft.sheet());
}

TEST_F(Draft, ADamagedOneIsSetAsideAndReported) {
  const std::string damaged = sheet_text(homework_sheet("Student A")).substr(0, 90);
  dir.write(file, damaged);
  {
    SheetDraft draft(handout, dir.path());
    EXPECT_THAT(draft.take_problem().value_or(""), HasSubstr("are kept as " + dir / "looplab-"));
    EXPECT_EQ(draft.take_problem(), std::nullopt);
    draft.set_name("Student B");
  }
  std::vector<std::string> contents;
  for (const auto& entry : std::filesystem::directory_iterator(dir.path()))
    contents.push_back(contents_of(entry));
  EXPECT_THAT(contents, testing::UnorderedElementsAre(damaged, HasSubstr("Student B")));
}

TEST_F(Draft, AFolderThatCannotBeWrittenIsReportedAndTheSheetGoesOn) {
  SheetDraft draft(handout, dir.write("a file", ""));
  draft.set_name("Student A");
  EXPECT_THAT(next_problem(draft), HasSubstr("would not survive a crash"));
  EXPECT_EQ(draft.sheet().name, "Student A");
}

TEST_F(Draft, ASecondWindowDoesNotWriteOverTheFirst) {
  SheetDraft first(handout, dir.path());
  SheetDraft second(handout, dir.path());
  first.set_name("Student A");
  ASSERT_TRUE(eventually([&] { return !contents_of(dir / file).empty(); }));
  second.set_name("Student B");
  EXPECT_THAT(next_problem(second), HasSubstr("another window"));
  EXPECT_EQ(load_sheet(dir / file).name, "Student A");
}

}  // namespace
}  // namespace looplab::test
