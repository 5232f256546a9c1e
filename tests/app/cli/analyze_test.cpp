// `looplab analyze` and `--load`.
#include "engine/core/json.hpp"
#include "tests/app/program.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

class Analyze : public testing::Test {
 protected:
  Analyze() {
    folder.write("a.csv", contents_of(LOOPLAB_SOURCE_DIR "/tests/samples/capture-presentmon.csv"));
    folder.write("b.json", contents_of(LOOPLAB_SOURCE_DIR "/tests/samples/capture-capframex.json"));
  }

  Json json_from(const std::string& words) const {
    return Json::parse({words, looplab(words + " --json").out});
  }

  Program looplab;
  const TempDir& folder = looplab.folder;
};

TEST_F(Analyze, PrintsAnObjectForOneFileAndAnArrayForSeveral) {
  EXPECT_EQ(json_from("analyze a.csv").at("main_fps").number(0, 100), 40);
  EXPECT_EQ(json_from("analyze a.csv --process dwm").at("frames").integer(0, 100), 2);
  EXPECT_EQ(json_from("analyze a.csv b.json").items(2, 2)[1].at("tool").string(), "CapFrameX");
  EXPECT_EQ(looplab("check b.json").out, "b.json: a valid capture, from CapFrameX, of 4 frames\n");
}

TEST_F(Analyze, WritesAReportAndATableWithARowForEach) {
  const Outcome outcome = looplab("analyze a.csv b.json --out out");
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, HasSubstr("dwm.exe (process 7"));
  EXPECT_THAT(Csv(contents_of(folder / "out/results.csv")).numbers("main_fps"),
              testing::ElementsAre(40, 40));
  EXPECT_THAT(contents_of(folder / "out/report.html"), HasSubstr("<h2>Histogram</h2>"));
}

TEST_F(Analyze, WarnsOfACutRowAndWritesNothingForABadFile) {
  folder.write("cut.csv", "FrameTime,x\n10,1\n1");
  const Outcome cut = looplab("analyze cut.csv");
  EXPECT_EQ(cut.status, 0);
  EXPECT_THAT(cut.err, HasSubstr("cut.csv: The last row, on line 3, was cut short"));
  folder.write("bad.csv", "FrameTime\nx\n");
  expect_failure(looplab("analyze a.csv bad.csv --out out"), 2, "bad.csv:2: ");
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(Analyze, NoOutputGoesOverTheCapture) {
  const std::string capture = contents_of(folder / "a.csv");
  folder.write("results.csv", capture);
  expect_failure(looplab("analyze results.csv --out ."), 2, "the capture");
  expect_failure(looplab("run --load a.csv --frames-csv a.csv"), 2, "--load");
  EXPECT_EQ(contents_of(folder / "a.csv"), capture);
  EXPECT_EQ(contents_of(folder / "results.csv"), capture);
}

TEST_F(Analyze, ALoadIsPlayedOnceOnTheVirtualClock) {
  const Json summary = json_from(
      "run --load a.csv --process kite --fps 0 --frames-in-flight 1 --csv rows.csv --record "
      "r.looprec");
  EXPECT_EQ(summary.at("frames").integer(0, 100), 4);
  EXPECT_EQ(summary.at("frame_ms").at("total").number(0, 1000),
            100 + 28);  // whole frames, and then the GPU
  EXPECT_EQ(summary.at("clock").string(), "virtual");
  EXPECT_EQ(looplab("replay r.looprec").status, 0);
  EXPECT_EQ(json_from("run --load a.csv --clock real --steps 2").at("basis").string(), "modelled");
  EXPECT_THAT(looplab("run --load b.json --frame-cost 5").err,
              HasSubstr("--frame-cost does nothing"));
  expect_failure(looplab("run --process kite"), 2, "needs --load");
  expect_failure(looplab("run a.csv"), 2, "looplab analyze");
}

TEST_F(Analyze, ARunsWarmUpIsLeftOutAsInItsSummary) {
  const Json run = json_from(
      "run --clock virtual --objects 2 --display 60 --swapchain mailbox --frames-in-flight 3 "
      "--frame-cost 8 --cost-spread 0.5 --warmup 1 --duration 1 --frames-csv own.csv");
  const Json analysed = json_from("analyze own.csv");
  for (const char* key : {"frames", "main_fps", "low_1_fps", "shown_fps", "discarded_frames"})
    EXPECT_NEAR(analysed.at(key).number(1, 1e3), run.at(key).number(1, 1e3), 1e-3) << key;
}

TEST_F(Analyze, OpensWithItsFindingsAndLeavesOutAPart) {
  looplab(
      "run --clock virtual --objects 1 --mode single --frame-spike 60 --spike-every 2.8 --duration "
      "15 --frames-csv own.csv");
  EXPECT_THAT(looplab("analyze own.csv").out,
              testing::ContainsRegex("^own.csv: [^\n]*\n  . Hitches. Every 2.80 s"));
  const Json all = json_from("analyze own.csv");
  EXPECT_EQ(all.at("findings").items(1, 1)[0].at("kind").string(), "hitches");
  EXPECT_NEAR(all.at("findings").items(1, 1)[0].at("period_s").number(0, 9), 2.8, 0.01);
  EXPECT_NEAR(json_from("analyze own.csv --from 3.2 --to 5").at("low_1_fps").number(0, 99), 60,
              0.01);
  EXPECT_NEAR(
      json_from("run --objects 1 --load own.csv --from 3.2 --to 5").at("low_1_fps").number(0, 99),
      60, 0.01);
  expect_failure(looplab("analyze own.csv --from 5 --to 3"), 2, "no whole frame");
}

TEST_F(Analyze, ABaselineGivesEachChangeAndAToleranceMakesAGate) {
  folder.write("old.csv", "frame_ms\n10\n10\n10\n10\n");
  folder.write("new.csv", "frame_ms\n9\n9\n9.5\n12.5\n");
  const std::string both = "analyze new.csv --baseline old.csv";
  EXPECT_THAT(looplab(both).out, testing::ContainsRegex("1% low .FPS. +100.00 +80.00 +-20.0%"));
  EXPECT_EQ(json_from(both).at("change").at("low_1_fps").number(-1, 1), -0.2);
  EXPECT_EQ(looplab(both + " --tolerance 20").status, 0);
  expect_failure(looplab(both + " --tolerance 19% --out out"), 3, "new.csv: 1% low (FPS) -20.0%");
  EXPECT_THAT(contents_of(folder / "out/report.html"),
              testing::AllOf(HasSubstr("80.00 <small>-20.0%"), HasSubstr("<b>Failed")));
  EXPECT_EQ(looplab("analyze old.csv --baseline new.csv --tolerance 0").status, 0);
  expect_failure(looplab("analyze new.csv --tolerance 5"), 2, "needs a --baseline");
}

TEST_F(Analyze, ALoadRunsAtItsOwnRateUnlessAnOptionSaysOtherwise) {
  std::string log = "FrameTime,CPUBusy,GPUBusy\n";
  for (int i = 0; i < 100; ++i) log += "6.993,3,4\n";
  folder.write("fast.csv", log);
  EXPECT_THAT(looplab("run --objects 1 --load fast.csv").out,
              HasSubstr("Inferred from the capture: a cap of 143 FPS"));
  for (const auto& [options, fps] :
       {std::pair{"", 143}, {" --fps 0", 250}, {" --fps 50 --preset godot", 50}})
    EXPECT_NEAR(json_from(std::string("run --objects 1 --load fast.csv") + options)
                    .at("main_fps")
                    .number(0, 999),
                fps, 3);
  EXPECT_THAT(looplab("sweep --objects 1 --load fast.csv --vary fps=50,0 --rank main_fps").out,
              testing::ContainsRegex("\n  0 +25[0-9].*\n  50 +50"));
}

TEST_F(Analyze, ASweepTakesALoad) {
  EXPECT_EQ(looplab("sweep loops --load b.json --duration 0.5 --objects 2 --out out").status, 0);
  const Csv results(contents_of(folder / "out/results.csv"));
  EXPECT_EQ(results.size(), 20U);
  EXPECT_THAT(results.texts("load"), testing::Each("b.json"));
  EXPECT_THAT(results.numbers("gpu_max_ms"), testing::Each(12));
  EXPECT_THAT(contents_of(folder / "out/report.html"), HasSubstr("Modelled from a capture"));
  folder.write("plain.csv", "frame_ms\n4\n4\n");
  looplab("sweep loops --load plain.csv --duration 0.1 --objects 2 --out plain");
  EXPECT_THAT(Csv(contents_of(folder / "plain/results.csv")).numbers("gpu_max_ms"),
              testing::Each(0));
}

}  // namespace
}  // namespace looplab::test
