#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include "engine/core/json.hpp"
#include "engine/meter/csv_line.hpp"
#include "engine/metrics/measurement_writer.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::Each;
using History = MeasurementWriter::History;

OutputRequest request(std::string_view flag, const std::string& path) {
  return {&*std::ranges::find(file_kinds(), flag, &FileKind::flag), path};
}

TEST(CsvLine, UsersTextStaysText) {
  std::string text = "name\r\n";
  for (const char* name : {"a,\"b\"\nc", "=1+1", " @SUM(A1)", "plain", "a\x1b[0m"}) {
    CsvLine line(text, CsvLine::Part::values);
    line.text("name", name);
    line.end();
  }
  EXPECT_THAT(Csv(text).texts("name"),
              testing::ElementsAre("a,\"b\"\nc", "'=1+1", "' @SUM(A1)", "plain", "a?[0m"));
}

TEST(MeasurementWriter, WritesRowsFramesAndEscapes) {
  const TempDir dir;
  MeasurementWriter writer({request("csv", dir / "r"), request("frames-csv", dir / "f"),
                            request("escapes-csv", dir / "e")},
                           History::discard);
  const Summary summary = run_for(5500ms, "mode=single frame-cost=110 objects=100", &writer);
  writer.finish();

  EXPECT_THAT(contents_of(dir / "r"),
              testing::StartsWith("time_s,mode,step,objects,overload,main_fps,sim_fps,"
                                  "realtime_factor,escaped,"));
  const Csv rows(contents_of(dir / "r"));
  ASSERT_EQ(rows.size(), 22);
  EXPECT_THAT(rows.texts("main_fps"), Each("9.091"));
  EXPECT_THAT(rows.texts("step"), Each("delta"));
  EXPECT_THAT(rows.texts("basis"), Each("modelled"));
  EXPECT_EQ(rows.numbers("escaped").back(), summary.census.escaped);
  for (const std::string& column : rows.header()) EXPECT_NO_THROW(rows.texts(column));

  EXPECT_THAT(contents_of(dir / "f"), testing::StartsWith("frame,time_s,frame_ms,"));
  const Csv frames(contents_of(dir / "f"));
  EXPECT_EQ(frames.size(), 50);
  EXPECT_THAT(frames.numbers("frame_ms"), Each(110));

  const Csv escapes(contents_of(dir / "e"));
  ASSERT_GT(summary.census.escaped, 0);
  EXPECT_EQ(escapes.size(), summary.census.escaped);
  EXPECT_THAT(escapes.numbers("step_length_ms"), Each(110));
}

TEST(MeasurementWriter, WritesATraceAndAHistogram) {
  const TempDir dir;
  MeasurementWriter writer({request("trace", dir / "t"), request("histogram-csv", dir / "h")},
                           History::discard);
  run_for(1s, "hz=50 step-cost=4 fps=25 frame-cost=5", &writer);
  writer.finish();

  const Json trace = Json::parse({"trace", contents_of(dir / "t")});
  std::map<std::string, std::vector<double>> lengths_us;
  for (const Json& event : trace.at("traceEvents").items(1, 9999)) {
    if (event.at("ph").string() != "X") continue;
    lengths_us[event.at("name").string() + event.at("tid").as_typed()].push_back(
        event.at("dur").number(0, 1e9));
  }
  EXPECT_EQ(lengths_us["logic1"], std::vector(25, 4999.998));
  EXPECT_EQ(lengths_us["step2"], std::vector(50, 3999.998));

  const Csv histogram(contents_of(dir / "h"));
  EXPECT_EQ(histogram.numbers("from_ms").at(2), 3);
  EXPECT_EQ(histogram.numbers("steps").at(2), 50);
  EXPECT_EQ(histogram.numbers("from_ms").at(12), 36);
  EXPECT_EQ(histogram.numbers("frames").at(12), 25);
}

TEST(MeasurementWriter, NoTwoEndsOfAThreadsSpansAreCloserThan2Nanoseconds) {
  for (const std::string loop : {"mode=single", "handoff=lock", "clock=real handoff=try-lock"}) {
    const TempDir dir;
    MeasurementWriter writer({request("trace", dir / "t")}, History::discard);
    run_for(300ms, loop + " step-cost=9 frame-cost=9 step-spike=2 frame-spike=2 spike-every=0.05",
            &writer);
    writer.finish();

    const Json trace = Json::parse({"trace", contents_of(dir / "t")});
    std::map<std::string, std::vector<std::int64_t>> ends_ns;
    for (const Json& event : trace.at("traceEvents").items(1, 99'999)) {
      if (event.at("ph").string() != "X") continue;
      const double begin_us = event.at("ts").number(0, 1e9);
      for (const double us : {begin_us, begin_us + event.at("dur").number(0, 1e9)})
        ends_ns[event.at("tid").as_typed()].push_back(std::llround(us * 1000));
    }
    ASSERT_FALSE(ends_ns.empty());
    for (auto& [thread, ends] : ends_ns) {
      std::ranges::sort(ends);
      EXPECT_EQ(std::ranges::adjacent_find(ends, [](auto a, auto b) { return b - a < 2; }),
                ends.end())
          << loop;
    }
  }
}

TEST(MeasurementWriter, EachExportMakesNewFilesWithEverythingSoFar) {
  const TempDir dir;
  MeasurementWriter writer({}, History::keep);
  Runner runner(contact(), settings_with());
  runner.meter().add_observer(writer);
  for (const Time time : {1s, 3s}) {
    runner.advance_to(time);
    writer.export_history(dir.path());
  }
  writer.finish();

  std::vector<std::size_t> frames;
  for (const std::string& name : dir.names_ending("-frames.csv")) {
    frames.push_back(Csv(contents_of(dir / name)).size());
  }
  EXPECT_THAT(frames, testing::UnorderedElementsAre(60, 180));
  // The last row waits for the step in which it ended.
  EXPECT_EQ(Csv(contents_of(writer.take_export()->files.at(0))).size(), 11);
}

TEST(MeasurementWriter, AFailedExportSaysWhy) {
  const TempDir dir;
  MeasurementWriter writer({}, History::keep);
  writer.export_history(dir / "missing");
  writer.finish();
  EXPECT_THAT(
      writer.take_export()->problem,
      testing::AnyOf(testing::HasSubstr("No such file"), testing::HasSubstr("Path not found"),
                     testing::HasSubstr("cannot find the path")));
}

TEST(MeasurementWriter, OneBadPathLeavesTheOtherFilesAlone) {
  const TempDir dir;
  const std::string precious = dir.write("old.csv", "precious");
  EXPECT_THROW(MeasurementWriter({request("csv", precious), request("escapes-csv", dir / "new.csv"),
                                  request("frames-csv", dir / "no/such.csv")},
                                 History::discard),
               Error);
  EXPECT_EQ(contents_of(precious), "precious");
  EXPECT_THAT(dir.names_ending(".csv"), testing::ElementsAre("old.csv"));
}

}  // namespace
}  // namespace looplab::test
