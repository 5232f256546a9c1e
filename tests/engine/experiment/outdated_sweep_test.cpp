// Sweeps that were begun before a correction of the figures, and what tells one sweep from another.
#include <gmock/gmock.h>

#include "engine/core/json.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/fingerprint.hpp"
#include "engine/experiment/sweep.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A folder with the first of two runs, as version 1 of the journal left it.
class OutdatedSweep : public testing::Test {
 protected:
  OutdatedSweep() {
    dir.write("sweep.jsonl", journal);
    dir.write("results.csv", "my edited table");
    dir.write("report.html", "the old report");
  }

  /// Cancels once `runs` are done. Returns how many were done at the start.
  std::size_t resume(std::size_t runs = 999) {
    std::vector<std::size_t> done;
    Sweep(experiment, dir.path(), "")
        .run([&] { return !done.empty() && done.back() >= runs; },
             [&](const SweepProgress& now, const SweepLog&) {
               done.push_back(now.done);
               notes = now.warnings;
             });
    return done.at(0);
  }

  void expect_all_kept_in(const std::string& folder) const {
    EXPECT_EQ(contents_of(dir / (folder + "/sweep.jsonl")), journal);
    EXPECT_EQ(contents_of(dir / (folder + "/results.csv")), "my edited table");
    EXPECT_EQ(contents_of(dir / (folder + "/report.html")), "the old report");
  }

  std::string samples = LOOPLAB_SOURCE_DIR "/tests/samples/";
  std::string journal = contents_of(samples + "sweep-1.jsonl");
  Experiment experiment = load_experiment(samples + "experiment-1.json");
  TempDir dir;
  std::vector<std::string> notes;
};

TEST_F(OutdatedSweep, GivesTheTableOfANewOneAndKeepsItsOwnFiles) {
  EXPECT_EQ(resume(), 0);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("kept in " + dir / "earlier")));
  expect_all_kept_in("earlier");

  const TempDir fresh;
  Sweep(experiment, fresh.path(), "").run([] { return false; }, [](const auto&, const auto&) {});
  EXPECT_EQ(contents_of(dir / "results.csv"), contents_of(fresh / "results.csv"));
}

TEST_F(OutdatedSweep, IsStartedAgainOnlyOnce) {
  resume(1);
  EXPECT_EQ(resume(), 1);
  EXPECT_THAT(notes, testing::IsEmpty());
  EXPECT_EQ(Csv(contents_of(dir / "results.csv")).size(), 2);
  expect_all_kept_in("earlier");
  EXPECT_FALSE(std::filesystem::exists(dir / "earlier-2"));
}

TEST_F(OutdatedSweep, GoesOnAfterAKillWhileItsFilesWereBeingMoved) {
  std::filesystem::create_directory(dir / "earlier");
  std::filesystem::rename(dir / "results.csv", dir / "earlier/results.csv");
  EXPECT_EQ(resume(), 0);
  expect_all_kept_in("earlier");
}

TEST_F(OutdatedSweep, OverwritesNothingOfTheUsers) {
  std::filesystem::create_directory(dir / "earlier");
  const std::string table = dir.write("earlier/results.csv", "another table");
  const std::string file = dir.write("earlier-2", "a file");
  resume();
  expect_all_kept_in("earlier-3");
  EXPECT_EQ(contents_of(table), "another table");
  EXPECT_EQ(contents_of(file), "a file");
}

TEST_F(OutdatedSweep, OfOtherSettingsIsRefusedAndLeftAlone) {
  experiment.fix({&setting_named("fps"), 30});
  EXPECT_THAT(message_of(ErrorCode::bad_path, [&] { resume(); }), HasSubstr("other settings"));
  expect_all_kept_in(".");
}

TEST_F(OutdatedSweep, ThatWasBegunOnBox2DStaysOnItThroughAnInterruption) {
  experiment.base.engine = EngineKind::chipmunk;
  resume(1);
  EXPECT_EQ(resume(), 1);
  EXPECT_THAT(Csv(contents_of(dir / "results.csv")).texts("engine"), ElementsAre("box2d", "box2d"));
}

TEST_F(OutdatedSweep, AlsoMeansAFinishedOneOfAnotherEditionInTodaysFormat) {
  resume();
  std::string text = contents_of(dir / "sweep.jsonl");
  const std::string edition = R"("edition":)" + std::to_string(figures_edition);
  dir.write("sweep.jsonl", text.replace(text.find(edition), edition.size(), R"("edition":1)"));
  EXPECT_EQ(resume(), 0);
  EXPECT_EQ(contents_of(dir / "earlier-2/sweep.jsonl"), text);
  expect_all_kept_in("earlier");
}

Experiment stating(const std::string& settings, const std::string& sweep = R"("hz": [30, 60])") {
  return read_experiment(
      Json::parse({"e.json", R"({"format": "looplab-experiment", "version": 1, "settings": {)" +
                                 settings + R"(}, "sweep": {)" + sweep + "}}"}),
      ".");
}

TEST(Fingerprint, FollowsWhatTheExperimentStates) {
  const std::uint64_t usual = fingerprint(stating(R"("mode": "single", "objects": 5)"));
  EXPECT_EQ(usual, fingerprint(stating(R"("objects": 5, "mode": "single")")));
  EXPECT_NE(usual, fingerprint(stating(R"("mode": "single", "objects": 6)")));
  EXPECT_NE(usual, fingerprint(stating(R"("mode": "single")")));
  EXPECT_NE(usual, fingerprint(stating(R"("mode": "single", "objects": 5)", R"("hz": [60, 30])")));
}

TEST(Fingerprint, StaysWhenADefaultChanges) {
  for (const std::string settings : {"", R"("max-steps": 8)", R"("max-steps": 4)"}) {
    const Experiment today = stating(settings);
    // A default reaches an experiment through the settings of its scene.
    Scene scene = *today.scene;
    scene.settings.max_steps = 4;
    Experiment later = today;
    later.scene = std::make_shared<const Scene>(scene);
    if (settings.empty()) later.base.max_steps = 4;
    EXPECT_EQ(fingerprint(later), fingerprint(today)) << settings;
  }
}

}  // namespace
}  // namespace looplab::test
