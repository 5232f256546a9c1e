#include "engine/experiment/sweep.hpp"

#include <gmock/gmock.h>

#include "engine/core/json.hpp"
#include "engine/experiment/chart.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/report.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Experiment experiment_with(const std::string& members) {
  return read_experiment(
      Json::parse(
          {"e.json", "{\"format\": \"looplab-experiment\", \"version\": 1,\n" + members + "}"}),
      ".");
}

Experiment small(const std::string& more = {}) {
  return experiment_with(R"("settings": {"clock": "virtual", "objects": 5, "seed": 7},
    "sweep": {"frame-cost": {"from": 20, "to": 60, "step": 20}, "mode": ["single", "multi"]},
    "warmup": 0.6, "duration": 1.2, "repeats": 2,)" +
                         more);
}

std::string experiment_refusal(const std::string& members) {
  return message_of(ErrorCode::bad_file, [&] { experiment_with(members); });
}

/// Cancels once `runs` are done.
SweepLog sweep(const Experiment& experiment, const TempDir& dir, std::size_t runs = 999) {
  SweepLog last;
  Sweep(experiment, dir.path(), "the <command>")
      .run([&] { return last.results.size() >= runs; },
           [&](const SweepProgress&, const SweepLog& log) { last = log; });
  return last;
}

TEST(Sweep, EachAxisOfNamedGroupsGetsAColumnAtTheEnd) {
  const Experiment experiment = experiment_with(R"("settings": {"clock": "virtual", "objects": 1},
    "sweep": {"loop": [{"name": "one, slow", "settings": {"mode": "single"}}, {"name": "=two", "settings": {}}],
              "hz": [30],
              "Case": [{"name": "a", "settings": {}}], "@x,y": [{"name": "b", "settings": {}}]},
    "warmup": 0, "duration": 0.1, "repeats": 1)");
  const TempDir dir;
  sweep(experiment, dir, 1);
  sweep(experiment, dir);
  const Csv table(contents_of(dir / "results.csv"));
  const auto usual = std::ssize(Csv(results_header()).header());
  EXPECT_THAT(std::vector(table.header().begin() + usual, table.header().end()),
              ElementsAre("loop", "Case_group", "'@x,y"));
  EXPECT_THAT(table.texts("loop"), ElementsAre("one, slow", "'=two"));
  EXPECT_THAT(dir.names_ending("results.csv"), ElementsAre("results.csv"));
}

TEST(ExperimentFile, TheBuiltInOnesAreValidAndShort) {
  for (const std::string_view name : built_in_names("experiment")) {
    const Experiment experiment = load_experiment(std::string(name));
    EXPECT_GT(experiment.case_count(), 1);
    if (experiment.base.clock == ClockKind::modelled) continue;
    EXPECT_LT((experiment.warmup + experiment.duration) * experiment.run_count(), 150s) << name;
  }
}

TEST(ExperimentFile, ARefusalNamesThePlaceAndTheNearestName) {
  EXPECT_EQ(experiment_refusal(R"("sweep": {"overlaod": [1, 2]})"),
            R"(e.json:2:11: "overlaod": unknown setting; did you mean "overload"?)");
  EXPECT_THAT(
      experiment_refusal(R"("sweep": {"x": [{"name": "a", "settings": {"mdoe": "single"}}]})"),
      HasSubstr(R"(did you mean "mode")"));
  EXPECT_THAT(experiment_refusal(R"("charts": ["main_fsp"])"),
              HasSubstr(R"(did you mean "main_fps")"));
  EXPECT_THAT(experiment_refusal(R"("sweep": {"objects": [5, 0]})"),
              HasSubstr("e.json:2:26: \"0\" is outside"));
  EXPECT_THAT(experiment_refusal(R"("sweep": {"objects": {"from": 1, "to": 9, "step": 0.5}})"),
              HasSubstr("whole number"));
  EXPECT_THAT(experiment_refusal(R"("sweep": {"step-cost": [1], "step_cost": [2]})"),
              HasSubstr("already varied"));
  EXPECT_THAT(experiment_refusal(R"("scene": "nowhere.json")"), HasSubstr("cannot read"));
  EXPECT_THAT(
      experiment_refusal(
          R"("sweep": {"hz": {"from": 1, "to": 999, "step": 1}, "fps": {"from": 1, "to": 999, "step": 1}})"),
      HasSubstr("limit of 10,000 runs"));
}

TEST(ExperimentFile, ARangeReachesItsEndWithoutRoundingNoise) {
  const auto cases =
      experiment_with(R"("sweep": {"wall": {"from": 0, "to": 0.3, "step": 0.1}})").cases();
  ASSERT_EQ(cases.size(), 4);
  EXPECT_EQ(cases.back().settings.wall_m, 0.3);
}

TEST(ExperimentFile, AnOverrideDropsTheNamedGroupsThatContradictIt) {
  Experiment experiment = load_experiment("tunnelling");
  experiment.fix({&setting_named("mode"), setting_named("mode").parse("single")});
  ASSERT_EQ(experiment.case_count(), 8);
  for (const Case& each : experiment.cases())
    EXPECT_THAT(experiment.label_of(each), testing::StartsWith("single"));
  EXPECT_THROW(experiment.fix({&setting_named("step"), 0}), Error);
}

TEST(Sweep, WritesARowForEachRunInterleavedAndWithoutTheWarmUp) {
  const TempDir dir;
  sweep(small(), dir);
  const Csv results(contents_of(dir / "results.csv"));
  EXPECT_THAT(results.numbers("frame_cost_ms"),
              ElementsAre(20, 20, 40, 40, 60, 60, 20, 20, 40, 40, 60, 60));
  EXPECT_THAT(results.numbers("seed"), ElementsAre(7, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8));
  EXPECT_THAT(results.numbers("wall_s"), testing::Each(1.2));
  EXPECT_EQ(results.numbers("steps").at(2), 30);
  EXPECT_EQ(results.numbers("steps").at(3), 72);
  EXPECT_EQ(results.numbers("main_fps").at(3), 25);
  for (const Setting& setting : all_settings()) EXPECT_NO_THROW(results.texts(setting.column));
}

TEST(Sweep, ResumesToTheSameResultsEvenAfterATornLine) {
  const TempDir whole;
  sweep(small(), whole);
  const TempDir dir;
  EXPECT_EQ(sweep(small(), dir, 5).results.size(), 5);
  EXPECT_THAT(contents_of(dir / "report.html"), HasSubstr("5 of 12 runs"));
  dir.write("sweep.jsonl", contents_of(dir / "sweep.jsonl") + R"({"state_ha)");
  sweep(small(), dir);
  EXPECT_EQ(contents_of(dir / "results.csv"), contents_of(whole / "results.csv"));
  EXPECT_EQ(sweep(small(), dir).results.size(), 12);
}

TEST(Sweep, NeverLosesOtherResultsOrAnEditedCsv) {
  const TempDir dir;
  sweep(small(), dir, 2);
  Experiment other = small();
  other.duration = 2s;
  EXPECT_THAT(message_of(ErrorCode::bad_path, [&] { sweep(other, dir); }),
              HasSubstr("other settings"));

  dir.write("results.csv", "my notes");
  sweep(small(), dir);
  EXPECT_EQ(contents_of(dir / dir.names_ending("-results.csv").at(0)), "my notes");
  EXPECT_EQ(Csv(contents_of(dir / "results.csv")).size(), 12);

  const Sweep holder(small(), dir.path(), "");
  EXPECT_THAT(message_of(ErrorCode::bad_path, [&] { sweep(small(), dir); }),
              HasSubstr("another sweep"));
}

TEST(Sweep, ANameWithControlCharactersLeavesNoneInTheResults) {
  const TempDir dir;
  sweep(small(R"("name": "a\u0000b\u001bc")"), dir, 1);
  EXPECT_THAT(Csv(contents_of(dir / "results.csv")).texts("experiment"), ElementsAre("a b c"));
}

TEST(Sweep, ACaseIsExpectedToTakeAsLongAsBeforeAndANewOneAsLongAsTheMean) {
  const std::vector<Case> cases = small().cases();
  SweepLog log;
  SweepTally tally(cases, log);
  EXPECT_EQ(tally.time_left(2, 5s), 12 * 5s);
  log.results = {{.took_s = 1}, {.took_s = 3}};
  EXPECT_EQ(tally.time_left(2, 5s), 4 * 2s + (1s + 3s + 4 * 2s));
  log.results.resize(7, {.took_s = 10});
  EXPECT_EQ(tally.time_left(2, 5s), 3s + 4 * 10s);
}

TEST(Report, HasTheCrossingThePublishedErrorAndTheMethod) {
  const TempDir dir;
  const Experiment experiment = small(R"("published": {"source": "Somewhere", "points":
      [{"settings": {"frame-cost": 40, "mode": "multi"}, "main_fps": 20}]})");
  const SweepLog log = sweep(experiment, dir);
  EXPECT_THAT(charts_of(experiment, log.results).at(0).series.at(0).crossings,
              ElementsAre(testing::DoubleNear(100.0 / 3, 1e-6)));
  EXPECT_THAT(
      contents_of(dir / "report.html"),
      AllOf(HasSubstr("crosses 30 FPS at about 33.3"),
            HasSubstr("<td>20</td><td>25.0</td><td>+25%</td>"), HasSubstr("Modelled"),
            HasSubstr("<title>25.0 at 40; 25.0 to 25.0 in 2 runs; Published: 20</title>"),
            HasSubstr(">30 FPS<"), HasSubstr(">published (hollow)<"), HasSubstr(log.machine),
            HasSubstr("the &lt;command&gt;"), Not(HasSubstr("src=")), Not(HasSubstr("href="))));
}

TEST(Report, UsersTextStaysText) {
  const TempDir dir;
  sweep(experiment_with(
            R"("name": "=cmd|<script>{0}", "description": "<script>", "warmup": 0, "duration": 0.1,
      "settings": {"clock": "virtual", "objects": 1}, "published": {"source": "<script>", "points": [{"settings": {}, "escaped": 0}]},
      "sweep": {"<script>": [{"name": "@x,\"<script>", "settings": {}}], "y": [{"name": "<script>", "settings": {}}]})"),
        dir);
  EXPECT_THAT(
      contents_of(dir / "report.html"),
      AllOf(Not(HasSubstr("<script")), HasSubstr("&lt;script&gt;{0}"), Not(HasSubstr("nan\""))));
  const Csv results(contents_of(dir / "results.csv"));
  EXPECT_EQ(results.texts("experiment").at(0), "'=cmd|<script>{0}");
  EXPECT_EQ(results.texts("case").at(0), "'@x,\"<script>, <script>");
}

TEST(Report, TheEstimateIsTheMedianWithTheRange) {
  const Experiment experiment = experiment_with(R"("repeats": 4)");
  std::vector<RunResult> results;
  for (const double fps : {50, 10, 20, 30})
    results.push_back(result_of({.figures = {Figures{.main_fps = fps}}}));
  const Estimate found = charts_of(experiment, results).at(0).series.at(0).points.at(0).estimate;
  EXPECT_EQ(found.median, 25);
  EXPECT_EQ(found.low, 10);
  EXPECT_EQ(found.high, 50);
}

TEST(Report, WarnsOfTooFewCoresAndOfABusyMachineButOnlyForTimedRuns) {
  const Experiment timed = experiment_with("");
  const RunResult busy{.other_load = 0.9};
  EXPECT_THAT(warnings_about(timed, {.cores = 1}), ElementsAre(HasSubstr("Too few cores")));
  EXPECT_THAT(warnings_about(timed, {.cores = 2, .results = {busy}}),
              ElementsAre(HasSubstr("busy")));
  EXPECT_THAT(warnings_about(timed, {.cores = 8, .results = {busy}}), ElementsAre());
  EXPECT_THAT(warnings_about(small(), {.cores = 1, .results = {busy}}), ElementsAre());
}

}  // namespace
}  // namespace looplab::test
