// What is made of captures: plots, the report and the table.
#include "engine/capture/report/report.hpp"

#include <gmock/gmock.h>

#include "engine/capture/analysis.hpp"
#include "engine/capture/charts.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

/// 100 s of 10 ms frames, with one of 90 ms in the middle.
looplab::Capture capture_with_a_spike() {
  std::string text = "FrameTime,CPUBusy,GPUBusy\n";
  for (int i = 0; i < 10'000; ++i) text += i == 5000 ? "90,85,3\n" : "10,8,3\n";
  return parse_capture(text, "spike.csv");
}

TEST(CapturePlots, OneSlowFrameAmongThousandsStaysInSight) {
  const std::array captures{capture_with_a_spike()};
  const std::vector<std::string> names = names_of(captures);
  for (const Axis seconds : {Axis{0, 101}, Axis{49, 51}}) {
    const std::vector<Point> curve =
        frame_time_chart(captures, names, seconds, 50).series.at(0).points;
    EXPECT_LE(curve.size(), 104U);
    EXPECT_TRUE(std::ranges::is_sorted(curve, {}, &Point::x));
    const Point top = std::ranges::max(curve, {}, &Point::y);
    EXPECT_DOUBLE_EQ(top.x, 50.09);
    EXPECT_DOUBLE_EQ(top.y, 90);
  }
  const Figure costs = cost_chart(captures, names, 40);
  const Axis ms = costs.x.axis;
  const std::vector<Point>& cloud = costs.series.back().points;
  ASSERT_EQ(cloud.size(), 2U);
  EXPECT_EQ(cloud[0].x, 8);
  EXPECT_EQ(cloud[1].x, ms.high);
  EXPECT_LT(ms.high, 20);
}

TEST(CaptureReport, OpensWithItsFindingsAndMarksThemOnThePlot) {
  const std::array captures{capture_with_a_spike()};
  const Figure plot = frame_time_chart(captures, names_of(captures), time_span(captures), 50, 0);
  ASSERT_EQ(plot.markers.size(), 1U);
  EXPECT_DOUBLE_EQ(plot.markers[0].at, 50.09);
  EXPECT_EQ(plot.series.back().form, Figure::Form::rings);
  const std::string html = captures_report_html({captures});
  EXPECT_LT(html.find("<b>Hitches.</b> At 50.1 s one frame takes 90 ms"), html.find("<svg"));
  EXPECT_LT(html.find("Lesson 9"), html.find("<table>"));
}

TEST(CaptureReport, TextFromACaptureStaysText) {
  const std::array captures{parse_capture(
      "Application,FrameTime\n=1+<script>{},10\n=1+<script>{},30\n<img>\xE9,10\n", "@a&<i>.csv")};
  const std::string html = captures_report_html({captures});
  EXPECT_THAT(html, HasSubstr("=1+&lt;script&gt;{}"));
  EXPECT_THAT(html, HasSubstr("&lt;img&gt;\uFFFD"));
  for (const char* tag : {"<script>", "<img>", "<i>"})
    EXPECT_THAT(html, testing::Not(HasSubstr(tag)));
  const Csv table(analysis_csv(captures));
  EXPECT_EQ(table.texts("process")[0], "'=1+<script>{}");
  EXPECT_EQ(table.texts("capture")[0], "'@a&<i>.csv");
  EXPECT_EQ(table.numbers("main_fps")[0], 50);
  EXPECT_EQ(table.texts("gpu_mean_ms")[0], "");
}

TEST(CaptureReport, CapturesOfOneNameAreToldApart) {
  const auto at = [](const char* path) { return parse_capture("FrameTime\n10\n", path); };
  const std::string old_one = (std::filesystem::path("old") / "a.csv").string();
  EXPECT_THAT(names_of(std::array{at("x/old/a.csv"), at("y/old/a.csv"), at("b.csv")}),
              testing::ElementsAre(old_one, old_one + " (2)", "b.csv"));
}

TEST(CaptureReport, ReplacesItsOwnFilesButNoOthers) {
  const TempDir folder;
  const ReportFiles files(folder.path() / "out");
  files.write({std::array{parse_capture("FrameTime\n10\n", "first.csv")}});
  files.write({std::array{capture_with_a_spike()}});
  EXPECT_THAT(contents_of(files.report), HasSubstr("Processor against GPU"));
  folder.write("out/results.csv", "experiment,scene\r\n");
  EXPECT_THAT(
      message_of(ErrorCode::bad_path, [&] { files.write({std::array{capture_with_a_spike()}}); }),
      HasSubstr("choose another folder"));
  EXPECT_EQ(contents_of(files.table), "experiment,scene\r\n");
}

}  // namespace
}  // namespace looplab::test
