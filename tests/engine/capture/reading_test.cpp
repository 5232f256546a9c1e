// Each tool's format, what a spreadsheet does to it, and what is refused.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "engine/capture/analysis.hpp"
#include "engine/core/json.hpp"
#include "engine/core/random.hpp"
#include "engine/core/wording.hpp"
#include "tests/support/captures.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

std::string refusal_of_capture(const std::string& text) {
  return message_of(ErrorCode::bad_file, [&] { captured(text); });
}

std::string all_figures_of(const std::string& text) {
  return analysis_json({std::array{captured(text)}});
}

std::string with_each(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

TEST(CaptureReading, AStrayByteInANameIsReplacedWithAWarning) {
  const auto csv = [](const std::string& name) {
    return "Application,FrameTime\n" + name + ",10\n" + name + ",30\n";
  };
  // Long enough for the ends of its blocks to fall within characters.
  const auto json = [](const std::string& name) {
    return R"({"Comment": ")" + with_each(std::string(70'000, 'x'), "x", "学") +
           R"(", "Info": {"ProcessName": ")" + name +
           R"("}, "Runs": [{"CaptureData": {"MsBetweenPresents": [10, 30]}}]})";
  };
  const TempDir dir;
  for (const std::string& text : {csv("caf\xE9"), json("caf\xE9")}) {
    const looplab::Capture capture = read_capture(dir.write("a", text), {});
    EXPECT_EQ(capture.chosen.process, "caf\uFFFD");
    EXPECT_DOUBLE_EQ(capture.figures.main_fps, 50);
    EXPECT_THAT(warnings_of(capture), testing::ElementsAre(HasSubstr("not UTF-8")));
  }
  for (const std::string& text : {csv("café"), json("café")})
    EXPECT_THAT(warnings_of(read_capture(dir.write("a", text), {})), testing::IsEmpty());
  EXPECT_THAT(refusal_of_capture({"A\0p\0p\0", 6}), HasSubstr("a.csv:1: this is not UTF-8"));
}

/// Every format's sample has frames of 10, 20, 10 and 60 ms.
void expect_the_four_frames(const looplab::Capture& capture, std::string_view tool,
                            double stutter = 0.6) {
  EXPECT_EQ(capture.tool, tool);
  EXPECT_EQ(capture.frames.size(), 4U);
  EXPECT_DOUBLE_EQ(capture.figures.main_fps, 40);
  EXPECT_DOUBLE_EQ(capture.figures.low_1_fps, 1000.0 / 60);
  EXPECT_DOUBLE_EQ(capture.figures.stutter_share, stutter);
  EXPECT_DOUBLE_EQ(capture.figures.timings[Timing::frame].p50_ms, 10);
  EXPECT_THAT(warnings_of(capture), testing::IsEmpty());
}

TEST(CaptureFormats, CurrentPresentMon) {
  const auto capture = captured(sample_of_capture("presentmon.csv"));
  expect_the_four_frames(capture, "PresentMon", 0.9);  // on the screen they are 10, 30 and 60 ms
  EXPECT_DOUBLE_EQ(capture.figures.timings[Timing::frame_work].mean_ms, 23.5);
  EXPECT_DOUBLE_EQ(capture.figures.timings[Timing::gpu].mean_ms, 7);
  EXPECT_DOUBLE_EQ(capture.figures.timings[Timing::animation_error].mean_ms, 2);
  EXPECT_EQ(capture.gpu_bound_share, 0.25);
  EXPECT_EQ(capture.figures.discarded_frames, 1);
  EXPECT_DOUBLE_EQ(capture.figures.shown_fps, 30);
}

TEST(CaptureFormats, PresentMon2) {
  const auto capture = captured(
      "Application,FrameTime,CPUBusy,GPUTime,GPUBusy,DisplayedTime\n"
      "kite.exe,10,8,9,4,30\nkite.exe,20,18,9,6,NA\nkite.exe,10,9,19,12,60\nkite.exe,60,59,9,6,"
      "10\n");
  expect_the_four_frames(capture, "PresentMon 2", 0);  // on the screen they are 30, 60 and 10 ms
  EXPECT_DOUBLE_EQ(capture.figures.timings[Timing::gpu].mean_ms, 7);
  EXPECT_EQ(capture.figures.discarded_frames, 1);
}

TEST(CaptureFormats, PresentMon1sProcessorTimeIsWhatLiesBetweenTwoPresents) {
  const auto capture = captured(
      "Application,Dropped,msInPresentAPI,msBetweenPresents,msGPUActive\n"
      "kite.exe,0,2,10,4\nkite.exe,1,1,20,6\nkite.exe,0,1,10,12\nkite.exe,0,1,60,6\n");
  expect_the_four_frames(capture, "PresentMon 1");
  EXPECT_TRUE(capture.processor_is_derived);
  EXPECT_DOUBLE_EQ(capture.figures.timings[Timing::frame_work].total_ms, 18 + 9 + 59);
  EXPECT_EQ(capture.figures.discarded_frames, 1);
}

TEST(CaptureFormats, FrameViewHasNoCosts) {
  std::string text =
      "Application,TimeInSeconds,MsBetweenPresents,MsInPresentAPI,GPU0Clk(MHz),CPUCoreUtil%[ 0]\n";
  for (const int ms : {10, 20, 10, 60}) text += fmt::format("kite.exe,8812.5,{},0.1,NA,NA\n", ms);
  const auto capture = captured(text);
  expect_the_four_frames(capture, "FrameView");
  EXPECT_FALSE(capture.has(Timing::frame_work));
  EXPECT_FALSE(capture.knows_shown);
}

TEST(CaptureFormats, CapFrameXsCsvMayDescribeTheComputerInItsFirstRow) {
  expect_the_four_frames(
      captured(
          "//GameName=Kite, \"the game\n//Comment=FrameTime\n"
          "Application,MsBetweenPresents,Motherboard,Comment\n"
          "kite.exe,10,\"A board, rev. 2\",\"two\nlines\"\nkite.exe,20\nkite.exe,10\nkite.exe,60"),
      "CapFrameX");
}

TEST(CaptureFormats, CapFrameXsJsonJoinsItsRunsWhoseArraysMayDifferInLength) {
  const auto capture = captured(sample_of_capture("capframex.json"));
  expect_the_four_frames(capture, "CapFrameX");
  EXPECT_EQ(capture.runs, 2);
  EXPECT_EQ(capture.chosen.process, "kite");
  EXPECT_DOUBLE_EQ(capture.figures.timings[Timing::gpu].total_ms, 4 + 6 + 12);
  EXPECT_DOUBLE_EQ(capture.figures.timings[Timing::animation_error].total_ms, 3);
  EXPECT_EQ(capture.figures.discarded_frames, 1);
  EXPECT_FALSE(
      captured(R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [5], "CpuActive": [0]}}]})")
          .has(Timing::frame_work));
}

TEST(CaptureFormats, MangoHudInMillisecondsOrMicroseconds) {
  expect_the_four_frames(captured(sample_of_capture("mangohud.csv")), "MangoHud");
  expect_the_four_frames(
      captured("fps,frametime,elapsed\n100,10000,0\n50,20000,2e7\n100,10000,3e7\n16.7,60000,9e7\n"),
      "MangoHud");
}

TEST(CaptureFormats, SamplesGiveARateButNoLows) {
  // A second at 200 FPS and one at 50 are 250 frames in 2 s.
  std::string text = "fps,frametime,elapsed\n";
  for (int i = 0; i < 20; ++i)
    text += fmt::format("{},{}00000000\n", i < 10 ? "200,5" : "50,20", i + 1);
  const Json json = Json::parse({"json", all_figures_of(text)});
  EXPECT_TRUE(json.at("sampled").boolean());
  EXPECT_EQ(json.at("main_fps").number(0, 1e3), 125);
  EXPECT_EQ(json.at("wall_s").number(0, 1e3), 1.9);
  for (const char* key : {"frames", "low_1_fps", "low_01_fps", "stutter_share"})
    EXPECT_EQ(json.at(key).type(), Json::Type::null) << key;
  EXPECT_EQ(json.at("frame_ms").at("p99").type(), Json::Type::null);
  EXPECT_THAT(warnings_of(captured(text)), testing::ElementsAre(HasSubstr("samples")));
}

TEST(CaptureFormats, AGapOrASpreadsheetsRoundingDoesNotTurnFramesIntoSamples) {
  std::string text = "fps,frametime,elapsed\n";
  for (int i = 0; i < 100; ++i)
    text += fmt::format("250,4,{:.5E}\n", (i < 50 ? 1e12 : 2e12) + 4e6 * i);
  EXPECT_FALSE(captured(text).is_sampled());
  EXPECT_TRUE(captured("fps,frametime\n100,10\n").may_be_sampled);
}

TEST(CaptureFormats, WhatWasNotMeasuredIsNotTakenForAValue) {
  EXPECT_FALSE(captured("FrameTime,CPUBusy\n10,0\n10,0\n").has(Timing::frame_work));
  const auto capture = captured(R"({"Runs": [{"CaptureData":
      {"MsBetweenPresents": [5, 5, 5], "MsBetweenAppStart": [0, 0, 0], "Dropped": [true]}}]})");
  EXPECT_EQ(capture.length, 15ms);
  EXPECT_EQ(capture.figures.discarded_frames, 1);
}

TEST(CaptureFormats, FiguresEqualThoseOfASortedList) {
  Random random(7);
  std::vector<double> ms(20'000);
  std::string text = "MsBetweenPresents\r\n";
  for (double& each : ms)
    text += fmt::format("{}\r\n", each = std::round(8000 * std::exp(random.normal() / 2)) / 1000);
  const TempDir folder;  // a file, so that rows lie across the blocks in which it is read
  const Figures figures = read_capture(folder.write("a.csv", text)).figures;
  std::ranges::sort(ms, std::greater());
  EXPECT_NEAR(figures.main_fps, 20'000e3 / std::reduce(ms.begin(), ms.end()), 1e-9);
  EXPECT_NEAR(figures.low_1_fps, 200e3 / std::reduce(ms.begin(), ms.begin() + 200), 0.01);
  EXPECT_NEAR(figures.low_01_fps, 20e3 / std::reduce(ms.begin(), ms.begin() + 20), 0.01);
  EXPECT_NEAR(figures.timings[Timing::frame].p99_ms, ms[200], 0.004 * ms[200]);
  EXPECT_THAT(
      message_of(ErrorCode::bad_file, [&] { read_capture(folder.write("b.csv", text + "x\r\n")); }),
      HasSubstr("b.csv:20002: "));
}

TEST(CaptureProcesses, TheOneWithTheMostFramesIsTakenAndTheOthersAreListed) {
  const auto capture = captured(sample_of_capture("presentmon.csv"));
  EXPECT_THAT(
      note_of_others(capture),
      testing::StartsWith("Took kite.exe (process 41, swap chain 0xA0), 4 frames, which is the "
                          "most. The file also has: kite.exe (process 41, swap chain 0xB0), 1 "
                          "frame; dwm.exe (process 7, swap chain 0xD0), 2 frames."));
}

TEST(CaptureProcesses, AnotherIsChosenByNameIdOrSwapChain) {
  const std::string text = sample_of_capture("presentmon.csv");
  for (const char* name : {"dwm.exe", "DWM", "7", "0xd0", "dwm.exe:7:0xD0"})
    EXPECT_EQ(captured(text, {name}).length, 33ms) << name;
  EXPECT_EQ(captured(text, {"0xB0"}).length, 50ms);
  EXPECT_EQ(message_of(ErrorCode::bad_value, [&] { captured(text, {"doom"}); }),
            R"(a.csv has no frames of the process "doom"; choose kite.exe or dwm.exe)");
  EXPECT_TRUE(captured(sample_of_capture("mangohud.csv"), {"kite"}).process_was_ignored);
}

TEST(CaptureSpreadsheets, WhatTheyDoToAFileChangesNoFigure) {
  for (const char* name : {"presentmon.csv", "mangohud.csv", "looplab.csv"}) {
    const std::string plain = with_each(sample_of_capture(name), "\r", "");
    const std::string european =
        with_each(with_each(with_each(plain, ",", ";"), ".", ","), ",exe", ".exe");
    const auto quoted = [](const std::string& text) {
      return with_each(with_each('"' + text.substr(0, text.size() - 1) + '"', ";", "\",\""), "\n",
                       "\"\n\"");
    };
    std::string utf16 = "\xFF\xFE";
    for (const char c : with_each(plain, ",", "\t")) utf16.append({c, '\0'});
    const std::vector<std::string> variants{
        european,
        quoted(european),
        utf16,
        "\xEF\xBB\xBF" + plain,
        with_each(plain, "\n", "\r\n"),
        with_each(plain, "\n", "\r"),
        with_each(plain, ",", " , "),
        with_each(plain, "\n", ",,\n,,,\n\n"),
        plain.substr(0, plain.size() - 1),
        with_each(with_each(with_each(plain, "Ms", "MS"), "frametime", "FRAMETIME"), "frame_ms",
                  "Frame_MS"),
        "sep=;\nMy game, at night;;\n;;\n" + with_each(european, "\n", "\r\n")};
    for (const std::string& variant : variants)
      EXPECT_EQ(tidy(all_figures_of(variant)), tidy(all_figures_of(plain))) << variant;
  }
}

TEST(CaptureSpreadsheets, ThousandsAreReadOnlyWhereTheyCannotBeDecimals) {
  EXPECT_EQ(captured("FrameTime\n16,5\n1.200,25\n").length, 1'216'750us);
  EXPECT_EQ(captured("FrameTime,x\n16.5,0\n\"1,200.25\",0\n").length, 1'216'750us);
  EXPECT_THAT(
      refusal_of_capture("FrameTime;x\n16,5;0\n1.200;0\n"),
      HasSubstr(
          R"(a.csv:3: FrameTime: "1.200" has a point, but earlier numbers have a decimal comma)"));
  EXPECT_THAT(refusal_of_capture("FrameTime\n1,2,3\n"), HasSubstr("is not a number"));
}

TEST(CaptureDamage, ALastRowIsLeftOutWhereverItWasCut) {
  for (const char* name : {"presentmon.csv", "mangohud.csv"}) {
    const std::string text = sample_of_capture(name);
    // A cut within the last cell shows only if that is a time, which then goes back.
    const std::size_t end = name[0] == 'm' ? text.size() - 2 : text.rfind(',') + 1;
    for (std::size_t size = text.rfind('\n', text.size() - 2) + 2; size <= end; ++size) {
      for (const char* ending : {"", "\r\n\r\n", ",,,,,,,,,,,\n"}) {
        const auto capture = captured(text.substr(0, size) + ending);
        EXPECT_EQ(capture.length, 40ms) << text.substr(0, size) << ending;
        EXPECT_EQ(capture.cut_line, std::ranges::count(text, '\n'));
      }
    }
  }
}

TEST(CaptureDamage, ALastNumberWithFewerDecimalsThanAllBeforeWasCut) {
  std::string text = "Application,MsBetweenPresents\n";
  for (int i = 0; i < 30; ++i) text += "kite.exe,16.667\n";
  EXPECT_EQ(captured(text + "kite.exe,1").cut_line, 32);
  EXPECT_EQ(captured(text + "kite.exe,16.667").cut_line, 0);
  EXPECT_EQ(captured(text + "kite.exe,1\n").cut_line, 0);

  text = "frame_ms\n";
  for (int i = 0; i < 30; ++i) text += "16.67\n";
  EXPECT_EQ(captured(text + "1").cut_line, 32);
}

TEST(CaptureSpreadsheets, ATitleMayLookLikeAHeaderAndAHeaderMayBeRepeated) {
  const std::string rows = "Time,MsBetweenPresents\n1,10\n";
  for (const char* title : {"Frame time\n", "Kite, frame time, run 2\nat night\n", "{draft}\n"})
    EXPECT_EQ(captured(title + rows).length, 10ms) << title;
  EXPECT_EQ(captured(rows + "\xEF\xBB\xBF" + rows).length, 20ms);
}

TEST(CaptureDamage, RowsWithNoFrameTimeAreLeftOutWithAWarning) {
  EXPECT_THAT(warnings_of(captured("x,FrameTime\n1,NA\n1,10\n1,\n1,10\n")),
              testing::ElementsAre("Rows with no frame time are left out: 2, from line 2 on."));
}

TEST(CaptureDamage, AnythingElseNamesTheLineAndTheCause) {
  const std::string head = "Application,FrameTime,GPUBusy\nkite.exe,10,1\n";
  const std::string tail = "\nkite.exe,10,1\nkite.exe,10,1\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {head + "kite.exe,soon,1" + tail, R"(a.csv:3: FrameTime: "soon" is not a number)"},
      {head + "kite.exe,soon,1", R"(a.csv:3: FrameTime: "soon" is not a number)"},
      {head + "kite.exe,inf,1" + tail, R"(a.csv:3: FrameTime: "inf" is not a number)"},
      {head + "kite.exe,-1,1" + tail, R"(a.csv:3: FrameTime: "-1" is negative)"},
      {head + "kite.exe,1e30,1" + tail, R"(a.csv:3: FrameTime: "1e30" is more than the limit)"},
      {head + "kite.exe,10" + tail, "a.csv:3: this row has 2 cells, but the header has 3"},
      {head + "kite.exe,10,5,1" + tail, "a.csv:3: this row has 4 cells, but the header has 3"},
      {head + "\"kite.exe,10,1" + tail, "a.csv:3: a quotation mark in this row is never closed"},
      {"Time,FrameTime\n1,10\n\nTotal,10\n", R"(a.csv:4: this row starts with "Total")"},
      {"FrameTime\nTRUE\n", R"(a.csv:2: FrameTime: "TRUE" is not a number)"},
      {"Frame time (秒)\n1\n", "a.csv:1: found no header"},
      {"FrameTime,frametime\n10,20\n", "a.csv:1: columns 1 and 2 are both named"},
      {"\nplace,speed\n1,2\n", "a.csv:2: found no header with a column of frame times"},
      {"FrameTime\n", "a.csv:1: the file ends before any row has a frame time"},
      {"FrameTime\n0\n0\n", "a.csv: every frame time is 0"},
      {" \n", "a.csv: the file is empty"},
      {std::string("PK\3\4\0\0", 6), "a.csv:1: not a text file"},
      {R"({"Runs": []})", "a.csv:1: found no Runs"},
      {"{\"Runs\": [\n{\"CaptureData\": ", "a.csv:2: not valid JSON"},
      {"{\"Runs\": [{\"CaptureData\": {\n\"MsBetweenPresents\": [1, \"x\"]}}]}",
       R"(a.csv:2: run 1, value 2 of "MsBetweenPresents": "x" is not a number)"}};
  for (const auto& [text, message] : cases)
    EXPECT_THAT(refusal_of_capture(text), testing::StartsWith(message));
}

TEST(CaptureLimits, EachIsNamedWhenItIsPassed) {
  EXPECT_THAT(refusal_of_capture("FrameTime\n" + std::string((1 << 20) + 1, '1')),
              HasSubstr("a.csv:2: this line is longer than the limit of 1,024 KiB"));
  EXPECT_THAT(refusal_of_capture("{\"a\":" + std::string(100, '[')), HasSubstr("nested deeper"));
  std::string many = "ProcessID,FrameTime\n";
  for (std::size_t i = 0; i <= CaptureLimits::swap_chains; ++i) many += fmt::format("{},1\n", i);
  EXPECT_THAT(refusal_of_capture(many),
              HasSubstr("a.csv:10002: more than the limit of 10,000 processes"));

  const TempDir folder;
  const std::string path = folder.write("large.json", "{\"");
  std::filesystem::resize_file(path, (CaptureLimits::json_mib << 20) + 1);
  int blocks = 0;
  const CaptureRequest counted{{}, [&](double) { return ++blocks > 0; }};
  EXPECT_THAT(message_of(ErrorCode::bad_file, [&] { read_capture(path, counted); }),
              HasSubstr("larger than the limit of 256 MiB"));
  EXPECT_EQ(blocks, 1);
}

}  // namespace
}  // namespace looplab::test
