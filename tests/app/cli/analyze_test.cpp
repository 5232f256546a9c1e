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
  EXPECT_THAT(outcome.out, HasSubstr("The file also has: dwm.exe"));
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
  const Json summary =
      json_from("run --load a.csv --process kite --fps 0 --csv rows.csv --record r.looprec");
  EXPECT_EQ(summary.at("frames").integer(0, 100), 4);
  EXPECT_EQ(summary.at("frame_ms").at("total").number(0, 1000), 94 + 28);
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

TEST_F(Analyze, ASweepTakesALoad) {
  EXPECT_EQ(looplab("sweep loops --load b.json --duration 0.5 --objects 2 --out out").status, 0);
  const Csv results(contents_of(folder / "out/results.csv"));
  EXPECT_EQ(results.size(), 20U);
  EXPECT_THAT(results.texts("load"), testing::Each("b.json"));
  EXPECT_THAT(results.numbers("gpu_max_ms"), testing::Each(12));
  EXPECT_THAT(contents_of(folder / "out/report.html"), HasSubstr("Modelled from a capture"));
}

}  // namespace
}  // namespace looplab::test
