// What the tools really write: odd cells, generated and discarded frames, and their own formats.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/capture/analysis.hpp"
#include "engine/capture/load.hpp"
#include "tests/support/captures.hpp"

namespace looplab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(OddCells, OneOutsideTheFrameTimeIsUnknownAndCounted) {
  const std::vector<std::string> names{"Dropped",         "MsBetweenDisplayChange",
                                       "MsInPresentAPI",  "MsUntilDisplayed",
                                       "MsPCLatency",     "MsGPUBusy",
                                       "GPU0Util(%)",     "SyncInterval",
                                       "MsAnimationError"};
  const auto row = [&](std::size_t odd, const std::string& cell) {
    std::string text = "10";
    for (std::size_t i = 0; i < names.size(); ++i)
      text += ',' + (i == odd ? cell : i == 0 ? "0" : "10");
    return text + '\n';
  };
  std::string header = "MsBetweenPresents";
  for (const std::string& name : names) header += ',' + name;
  for (std::size_t odd = 0; odd < names.size(); ++odd) {
    for (const char* cell : {"Error", "1844674407370955.2", "-1844674407370955.2", "inf"}) {
      const std::string good = row(names.size(), "");
      const auto capture = captured(fmt::format("{0}\n{1}{2}{1}{2}", header, good, row(odd, cell)));
      EXPECT_DOUBLE_EQ(capture.figures.main_fps, 100);
      EXPECT_DOUBLE_EQ(capture.figures.shown_fps, 100);
      EXPECT_EQ(capture.figures.discarded_frames, 0);
      EXPECT_DOUBLE_EQ(capture.latency(LatencyStart::computer).mean_ms(), 10);
      EXPECT_THAT(
          warnings_of(capture),
          ElementsAre(HasSubstr(fmt::format(": 2. The first is {} on line 3.", names[odd]))));
    }
  }
}

TEST(OddCells, InAnyKindOfFile) {
  for (
      const char* text :
      {R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [10, 10, 10], "GpuActive": [1, "x", 1]}}]})",
       R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [10, 10, 10], "GpuActive": [1, 2e15, 1]}}]})",
       "fps,frametime,elapsed\n100,10,0\n100,10,oops\n100,10,2e7\n",
       "frame,frame_ms\n1,10\nError,10\n3,10\n", "frame_ms,steps\n10,1\n10,-1\n10,1\n"}) {
    const auto capture = captured(text);
    EXPECT_EQ(capture.length, 30ms) << text;
    EXPECT_THAT(warnings_of(capture), ElementsAre(HasSubstr("unknown: 1."))) << text;
  }
}

TEST(DiscardedFrames, HaveNoLatencyWhateverElseTheirRowSays) {
  EXPECT_EQ(
      captured(
          "MsBetweenPresents,MsBetweenDisplayChange,MsUntilDisplayed\n10,10,9\n10,20,NA\n10,0,9\n")
          .figures.discarded_frames,
      1);
  const auto stored = captured(
      R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [10, 10, 10, 10], "Dropped": [false, false, false, false],
      "MsBetweenDisplayChange": [0, 20, 0, 20], "MsUntilDisplayed": [0, 9, 0, 9], "AnimationError": [0, 3, 0, 3]}}]})");
  EXPECT_EQ(stored.figures.discarded_frames, 2);
  EXPECT_DOUBLE_EQ(stored.figures.timings[Timing::animation_error].mean_ms, 3);
  EXPECT_FALSE(captured("MsBetweenPresents,MsUntilDisplayed\n10,NA\n10,NA\n").knows_shown);
}

TEST(GeneratedFrames, CountApartHoweverTheirRowsAreTimed) {
  for (const char* rows :
       {"AMD AFMF,20,10,NA\nApplication,20,10,18\n", "Application,20,10,18\nAMD AFMF,20,10,NA\n",
        "Intel XeSS-FG,0,10,0\nApplication,20,10,18\n",
        "Intel XeSS-FG,19,10,NA\nApplication,1,10,18\n"}) {
    const auto capture = captured("FrameType,MsBetweenPresents,MsBetweenDisplayChange,MsCPUBusy\n" +
                                  repeated(rows, 50));
    EXPECT_EQ(capture.length, 1s) << rows;
    EXPECT_EQ(capture.frames.size(), 50U);
    EXPECT_EQ(capture.generated_frames, 50);
    EXPECT_DOUBLE_EQ(capture.figures.shown_fps, 100);
    EXPECT_DOUBLE_EQ(capture.figures.timings[Timing::frame_work].mean_ms, 18);
  }
}

TEST(ShownFrames, DecideTheStutterAndLeadTheTable) {
  const std::string header = "MsBetweenPresents,MsBetweenDisplayChange\n";
  const std::array bursts{captured(header + repeated("0.5,10\n0.5,10\n29,10\n", 100))};
  EXPECT_EQ(bursts[0].figures.stutter_share, 0);
  EXPECT_DOUBLE_EQ(bursts[0].figures.shown_low_1_fps, 100);
  EXPECT_THAT(bursts[0].findings, testing::IsEmpty());
  EXPECT_EQ(table_figures(bursts).front()->key, "shown_fps");

  const auto held =
      captured(header + repeated(repeated("10,10\n", 95) + repeated("10,0\n", 4) + "10,50\n", 4));
  EXPECT_DOUBLE_EQ(held.figures.low_1_fps, 100);
  EXPECT_DOUBLE_EQ(held.figures.shown_low_1_fps, 20);
  EXPECT_DOUBLE_EQ(held.figures.stutter_share, 0.05);
  EXPECT_NEAR(held.findings.at(0).period_s.value(), 1, 1e-9);
}

TEST(CaptureLatencies, EachSaysWhereItStarts) {
  const std::array captures{
      captured("MsBetweenPresents,MsPCLatency,MsAllInputToPhotonLatency,MsUntilDisplayed\n10,30,NA,"
               "8\n10,50,NA,8\n")};
  const std::string json = analysis_json({captures});
  EXPECT_THAT(
      json,
      HasSubstr(
          R"("pc_latency_ms":{"count":2,"mean":40.0,"max":50.0,"column":"MsPCLatency","meaning":"From the moment)"));
  EXPECT_THAT(json, testing::Not(HasSubstr("input_to_screen")));
  EXPECT_THAT(analysis_text({captures}), testing::ContainsRegex("Present to screen .ms. +8.00"));
}

TEST(CaptureProcesses, TheCompositorComesLast) {
  const std::string header = "Application,MsBetweenPresents\n" + repeated("DWM.exe,7\n", 3);
  EXPECT_EQ(captured(header + "kite.exe,21\n").chosen.process, "kite.exe");
  EXPECT_EQ(captured(header).chosen.process, "DWM.exe");
}

TEST(CaptureParts, KeepOnlyTheFramesThatLieWhollyWithin) {
  const std::string text = "MsBetweenPresents,MsBetweenDisplayChange,MsPCLatency\n" +
                           repeated("500,500,900\n", 4) + repeated("10,10,30\n", 300) +
                           "400,400,900\n";
  EXPECT_THAT(in_english(next_steps_for(captured(text))),
              testing::Contains(HasSubstr("The first 2.0 s")));
  const auto part = captured(text, {{}, 1900ms, 5100ms});
  EXPECT_EQ(part.start, 2s);
  EXPECT_EQ(part.length, 3s);
  EXPECT_DOUBLE_EQ(part.figures.low_1_fps, 100);
  EXPECT_DOUBLE_EQ(part.figures.shown_low_1_fps, 100);
  EXPECT_DOUBLE_EQ(part.latency(LatencyStart::computer).mean_ms(), 30);
  EXPECT_EQ(message_of(ErrorCode::bad_value, [&] { captured(text, {{}, 9s}); }),
            "a.csv has no whole frame in the chosen part; it is 5.40 s long");
}

TEST(CaptureFormats, UnrealMayAddColumnsAndEndsWithItsHeader) {
  const auto capture = captured(sample_of_capture("unreal.csv"));
  EXPECT_EQ(capture.tool, "Unreal");
  EXPECT_DOUBLE_EQ(capture.figures.main_fps, 40);
  EXPECT_THAT(warnings_of(capture), testing::IsEmpty());
  const CapturedLoad::Frame first = load_from(capture)->frames.front();
  EXPECT_EQ(first.processor.logic, 7ms);
  EXPECT_EQ(first.processor.render, 3ms);
  EXPECT_EQ(first.gpu, 5ms);
}

TEST(CaptureFormats, AfterburnerGivesSamplesOfItsRateAcrossMidnight) {
  const std::string text = sample_of_capture("afterburner.hml");
  const auto capture = captured(text);
  EXPECT_TRUE(capture.is_sampled());
  EXPECT_DOUBLE_EQ(capture.figures.main_fps, 75);
  EXPECT_EQ(capture.length, 4s);
  EXPECT_EQ(capture.findings.at(0).cause, Cause::gpu_bound);
  EXPECT_EQ(captured(text + text).frames.size(), 8U);
  EXPECT_THAT(
      message_of(
          ErrorCode::bad_file,
          [&] { captured("00, 10:00:00, Hardware monitoring log v1.6\n02, 10:00:00, Power\n"); }),
      HasSubstr("a.csv:2: this log has no Framerate"));
}

TEST(CaptureFormats, TheFuzzersSeedsReachTheFindingsAndTheInference) {
  EXPECT_EQ(captured(sample_of_capture("plain.csv")).findings.size(), 2U);
  const auto load = load_from(captured(sample_of_capture("generated.csv")));
  EXPECT_TRUE(Settings().with_load(load.get()).compositor);
}

TEST(CaptureFormats, FrapsHasARunningClock) {
  const auto capture = captured(sample_of_capture("fraps.csv"));
  EXPECT_EQ(capture.tool, "FRAPS");
  EXPECT_DOUBLE_EQ(capture.figures.main_fps, 40);
}

TEST(CaptureFormats, MangoHudsFirstRowMayBeTheUptime) {
  const auto capture =
      captured("fps,frametime,elapsed\n0.001,9e8,1e7\n50,20000,3e7\n50,20000,5e7\n");
  EXPECT_EQ(capture.length, 40ms);
  EXPECT_THAT(warnings_of(capture), ElementsAre(HasSubstr("uptime")));
}

TEST(CaptureSpreadsheets, ThreeDigitsAfterAMarkAmongWholeNumbersAreInDoubt) {
  for (const char* text :
       {"x,frame_ms\n1,16\n1,16\n1,\"1,250\"\n", "x;frame_ms\n1;16\n1;16\n1;1.250\n"})
    EXPECT_THAT(message_of(ErrorCode::bad_file, [&] { captured(text); }),
                HasSubstr("a.csv:4: \"1"));
  EXPECT_EQ(captured("x,frame_ms\n1,16\n1,16\n1,1.250\n").length, 33'250us);
}

/// 20 lines, each made of its number.
std::string log_of(const std::string& header, std::string (*line)(int)) {
  std::string text = header;
  for (int i = 0; i < 20; ++i) text += line(i) + '\n';
  return text;
}

TEST(PlainLogs, AreReadAsStudentsWriteThem) {
  struct Log {
    std::string text;
    std::string reading;
  };
  const std::vector<Log> logs{
      {"dt_ms\n20\n20\n", "frame times in milliseconds."},
      {"dt\n0.02\n0.02\n", "frame times in seconds. The unit is judged"},
      {"dt\n20\n20\n", "frame times in milliseconds. The"},
      {"Frame,Frame Time (ms),x\n1,20,7\n2,20,8\n", "frame times in milliseconds."},
      {"time;deltaTime\n0,02;0,02\n0,04;0,02\n",
       "\"deltaTime\" were read as frame times in seconds"},
      {"frame_time,fps\n0.02,50\n0.02,50\n", "frame times in seconds"},
      {"delta [\u00B5s]\n20000\n20000\n", "frame times in microseconds."},
      {"frametimes\n20\n20\n", "frame times in milliseconds. The"},
      {"dt,frame_time_ms\n0.01,20\n0.01,20\n", "\"frame_time_ms\" were"},
      {"time,ms\n0.02,20\n0.04,20\n", "\"ms\" were read as frame times"},
      {"20\n20\n20\n", "The numbers were read as frame times in milliseconds"},
      {"0,02\r\n0,02\r\n", "frame times in seconds"},
      {log_of("time\n", [](int i) { return std::string(i % 2 == 0 ? "21" : "19"); }),
       "frame times in milliseconds"},
      {log_of("", [](int i) { return std::to_string(5000 + 20 * i); }),
       "time stamps in milliseconds"},
      {log_of("frame,timestamp\n",
              [](int i) { return fmt::format("{},{:.3f}", i, 1.8e9 + 0.02 * i); }),
       "time stamps in seconds"},
      {log_of("t\n", [](int i) { return std::to_string(20'000'000LL * i); }),
       "time stamps in nanoseconds"},
      {log_of("Time\n", [](int i) { return fmt::format("2027-03-04T10:59:07.{:03}", 20 * i); }),
       "time stamps in hours"}};
  for (const auto& [text, reading] : logs) {
    const auto capture = captured(text);
    EXPECT_NEAR(capture.figures.main_fps, 50, 1e-3) << text;
    EXPECT_THAT(in_english(notes_about(capture)), ElementsAre(HasSubstr(reading))) << text;
    EXPECT_THAT(warnings_of(capture), testing::IsEmpty()) << text;
  }
}

TEST(PlainLogs, AskForAUnitThatCannotBeTold) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"dt\n0.5\n0.5\n",
       R"(seconds or milliseconds; rename the column "dt" to frame_time_s or frame_time_ms)"},
      {"500\n500\n",
       "milliseconds or microseconds; add a first line that reads frame_time_ms or frame_time_us"},
      {"time,fps\n1,60\n2,60\n3,60\n", "to time_s or time_ms"},
      {"time_s,fps\n1,60\n2,60\n", "1.0 s apart, so its rows are not frames"},
      {log_of("time_ms\n", [](int i) { return std::to_string(i == 9 ? 1 : 20 * i); }),
       "a.csv:11: time_ms: \"1\" is earlier"},
      {"fps\n60\n60\n60\n", "found no header"},
      {log_of("time_ms\n", [](int i) { return std::to_string(20 * i); }) + "x\n400\n",
       "a.csv:22: "}};
  for (const auto& [text, message] : cases)
    EXPECT_THAT(message_of(ErrorCode::bad_file, [&text = text] { captured(text); }),
                HasSubstr(message));
  EXPECT_EQ(captured("frame_time_s\n0.5\n").length, 500ms);
  EXPECT_THAT(warnings_of(captured("frame_ms\n0.02\n")), ElementsAre(HasSubstr("right unit")));
}

}  // namespace
}  // namespace looplab::test
