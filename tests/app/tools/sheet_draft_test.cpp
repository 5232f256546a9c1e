#include "app/tools/sheet_draft.hpp"

#include <gmock/gmock.h>

#include "engine/core/json.hpp"
#include "tests/support/homework.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/slow_computer.hpp"

namespace looplab::test {
namespace {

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

  Lesson handout = lesson_from(handout_text(homework()));
  LessonPlayer player;
  std::optional<Runner> runner;
};

TEST_F(Draft, HasWhatTheStudentDoes) {
  SheetDraft draft(blank_sheet(handout));
  draft.set_name("Student A");
  play_until(Phase::explain, 1, draft);
  draft.set_written(0, "It has its own thread.");
  const StepAnswer& answer = draft.sheet().steps[0];
  EXPECT_EQ(answer.prediction, 1);
  EXPECT_THAT(
      answer.measured,
      testing::ElementsAre(testing::Pair("main_fps", testing::DoubleNear(60, 0.5)),
                           testing::Pair("realtime_factor", testing::DoubleNear(0.5, 0.02))));
  EXPECT_TRUE(draft.take_change());
  EXPECT_FALSE(draft.take_change());
}

TEST_F(Draft, HasTheModelledValuesOfAComputerThatFellBehindAndSaysSo) {
  SheetDraft draft(blank_sheet(handout));
  for (const auto& [drawing_ms, basis] : {std::pair{40.0, "modelled"}, {2.0, "measured"}}) {
    player.restart_step();
    draft.follow(player);
    SlowComputer{drawing_ms}.play(player);
    draft.follow(player);
    EXPECT_EQ(draft.sheet().steps[0].basis, basis);
    EXPECT_NEAR(draft.sheet().steps[0].measured.at(0).second, 60, 0.1);
  }
}

TEST_F(Draft, APredictionIsFinalOnceTheChangeIsMadeEvenAfterReopening) {
  SheetDraft first(blank_sheet(handout));
  play_until(Phase::change, 1, first);
  EXPECT_EQ(first.sheet().steps[0].prediction, 1);
  EXPECT_FALSE(first.prediction_is_final(0));
  play_until(Phase::measure, 0, first);

  SheetDraft draft(read_sheet(Json::parse({"a", sheet_text(first.sheet())})));
  EXPECT_TRUE(draft.prediction_is_final(0));
  EXPECT_FALSE(draft.prediction_is_final(1));
  play_until(Phase::explain, 1, draft);
  play_until(Phase::explain, 1, draft);
  EXPECT_EQ(draft.sheet().steps[0].prediction, 0);
  EXPECT_EQ(draft.sheet().steps[0].measured.size(), 2);
}

TEST_F(Draft, StartingAnewAlsoDropsTheMeasurementUnderWay) {
  SheetDraft draft(blank_sheet(handout));
  draft.set_name("Student A");
  play_until(Phase::measure, 0, draft);
  draft.start_anew();
  go_on_until(Phase::explain, draft);
  EXPECT_EQ(draft.sheet(), blank_sheet(handout));
  play_until(Phase::change, 1, draft);
  EXPECT_EQ(draft.sheet().steps[0].prediction, 1);
}

TEST_F(Draft, IgnoresAnotherLesson) {
  SheetDraft draft(blank_sheet(load_lesson("1")));
  play_until(Phase::measure, 0, draft);
  player.open(nullptr);
  draft.follow(player);
  EXPECT_FALSE(draft.take_change());
}

TEST_F(Draft, AnyTextIsCutSoThatTheSheetStillLoads) {
  SheetDraft draft(blank_sheet(handout));
  draft.set_name(std::string(max_name_bytes - 1, 'x') + "学");
  draft.set_written(0, std::string(max_written_bytes, '\xFF'));
  EXPECT_EQ(draft.sheet().name, std::string(max_name_bytes - 1, 'x'));
  EXPECT_EQ(read_sheet(Json::parse({"a", sheet_text(draft.sheet())})), draft.sheet());
}

}  // namespace
}  // namespace looplab::test
