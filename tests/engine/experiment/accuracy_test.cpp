// Experiments that vary the scene or the engine, and charts of one metric against another.
#include <gmock/gmock.h>

#include "engine/core/json.hpp"
#include "engine/experiment/chart.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/sweep.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Experiment parsed_experiment(const std::string& members) {
  return read_experiment(
      Json::parse({"e.json", R"({"format": "looplab-experiment", "version": 1, )" + members + "}"}),
      ".");
}

SweepLog run_whole(const Experiment& experiment, const TempDir& dir) {
  SweepLog last;
  Sweep(experiment, dir.path(), "")
      .run([] { return false; }, [&](const SweepProgress&, const SweepLog& log) { last = log; });
  return last;
}

TEST(ArchitecturesExperiment, ShowsWhatLimitsEachLoopAndNamesItsPoints) {
  Experiment experiment = load_experiment("architectures");
  experiment.duration = 2s;
  const TempDir dir;
  const std::vector<Chart> charts = charts_of(experiment, run_whole(experiment, dir).results);
  const auto line = [&](std::size_t limit, std::string_view mode) {
    const std::vector<Series>& all = charts.at(limit).series;
    return all.at(std::ranges::find(all, mode, &Series::name) - all.begin());
  };

  // A 20 ms GPU allows 50 FPS, and each frame in flight waits one such time. A press first
  // waits half of one to be read.
  const Series gpu_bound = line(2, "single");
  EXPECT_EQ(charts[2].labelled, "Frames in flight");
  ASSERT_EQ(gpu_bound.labels.size(), 3);
  EXPECT_EQ(gpu_bound.labels[2].text, "3");
  EXPECT_NEAR(gpu_bound.labels[2].x, 70, 1);
  EXPECT_NEAR(gpu_bound.labels[2].y, 50, 0.5);

  // Logic of 20 ms and 60 steps of 2 ms a second leave the game thread 44 frames.
  const Series pipelined = line(0, "pipelined");
  ASSERT_EQ(pipelined.labels.size(), 1);
  EXPECT_EQ(pipelined.labels[0].text, "1, 2, 3");
  EXPECT_NEAR(pipelined.labels[0].y, 44, 1);

  // No run lies between two numbers of frames, so a line that passes 30 FPS marks no place.
  const Series single = line(1, "single");
  EXPECT_LT(single.labels.at(0).y, playable_fps);
  EXPECT_GT(single.labels.at(1).y, playable_fps);
  EXPECT_THAT(single.crossings, testing::IsEmpty());
}

TEST(AccuracyExperiment, ChartsEachScenesErrorAgainstStepLengthAndCost) {
  Experiment experiment = load_experiment("accuracy");
  experiment.simulated = 3s;
  experiment.repeats = 1;
  experiment.fix({&setting_named("clock"), setting_named("clock").parse("virtual")});
  experiment.fix({&setting_named("step-cost"), 2});
  const TempDir dir;
  const SweepLog log = run_whole(experiment, dir);
  EXPECT_THAT(Csv(contents_of(dir / "results.csv")).numbers("simulated_s"), testing::Each(3));

  const std::vector<Chart> charts = charts_of(experiment, log.results);
  ASSERT_EQ(charts.size(), 8);
  EXPECT_EQ(charts[4].title().english(), "Joint error (m) vs Step length (ms): Chain and weight");
  ASSERT_EQ(charts[4].series.size(), 2);
  for (std::size_t engine = 0; engine < 2; ++engine) {
    const std::vector<ChartPoint>& by_length = charts[4].series[engine].points;
    const std::vector<ChartPoint>& by_cost = charts[5].series[engine].points;
    EXPECT_NEAR(by_length.back().x, 1000.0 / 30, 1e-3);
    EXPECT_NEAR(by_cost.back().x, 2 * 480, 1e-3);
    EXPECT_EQ(by_cost.back().estimate.median, by_length.front().estimate.median);
    EXPECT_GT(by_length.back().estimate.median, 5 * by_length.front().estimate.median);
  }
  EXPECT_LT(charts[2].value_axis(6).low, 0);  // the pendulum loses energy
  EXPECT_THAT(contents_of(dir / "report.html"),
              HasSubstr(about(EngineKind::box2d).title() + " and Chipmunk 7"));
}

TEST(SceneSweep, EachSceneBringsItsOwnSettingsUnderThoseOfTheExperiment) {
  const std::vector<Case> cases = parsed_experiment(R"("settings": {"objects": 7},
      "sweep": {"seed": [5], "scene": ["contact", "pyramid"]})")
                                      .cases();
  ASSERT_EQ(cases.size(), 2);
  EXPECT_TRUE(cases[0].settings.hold_energy);
  EXPECT_FALSE(cases[1].settings.hold_energy);
  EXPECT_EQ(cases[1].scene->bodies.size(), 105);
  EXPECT_EQ(cases[1].settings.objects, 7);
  EXPECT_EQ(cases[1].settings.seed, 5);
}

TEST(SceneSweep, MistakesAreNamed) {
  const auto refusal = [](const std::string& members) {
    return message_of(ErrorCode::bad_file, [&] { parsed_experiment(members); });
  };
  EXPECT_THAT(refusal(R"("sweep": {"scene": ["chian"]})"), HasSubstr(R"(nearest is "chain")"));
  EXPECT_THAT(refusal(R"("sweep": {"scene": ["car", "car"]})"), HasSubstr("also named"));
  EXPECT_THAT(refusal(R"("simulated": 1, "duration": 1)"), HasSubstr("takes the place of"));
  EXPECT_THAT(refusal(R"("charts": [{"metric": "steps", "only": "Car"}])"), HasSubstr("split"));
}

TEST(Sweep, AFigureWithNoValueStaysEmptyThroughAResume) {
  const Experiment experiment = parsed_experiment(
      R"("scene": "bullet", "settings": {"clock": "virtual"}, "simulated": 0.1, "repeats": 1,
         "charts": ["energy_change"])");
  const TempDir dir;
  for (int pass = 0; pass < 2; ++pass) {
    run_whole(experiment, dir);
    EXPECT_THAT(Csv(contents_of(dir / "results.csv")).texts("energy_change"), ElementsAre(""));
    EXPECT_THAT(contents_of(dir / "report.html"), testing::Not(HasSubstr("nan")));
  }
}

}  // namespace
}  // namespace looplab::test
