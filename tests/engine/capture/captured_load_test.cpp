// A capture as the load of a run, and our own runs as captures.
#include <gmock/gmock.h>

#include "engine/capture/analysis.hpp"
#include "engine/capture/load.hpp"
#include "engine/core/json.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/fingerprint.hpp"
#include "engine/metrics/formats.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

std::pair<Summary, looplab::Capture> run_and_capture(const std::string& changes) {
  const auto csv = make_frames_csv();
  const Summary summary = run_for(4s, "objects=2 " + changes, csv.get());
  return {summary, parse_capture(csv->text + csv->tail(), "own.csv")};
}

/// Once through its frames.
Summary run_loaded(const CapturedLoad& load, const std::string& changes,
                   Observer* observer = nullptr) {
  Settings settings = settings_with("objects=2 " + changes);
  settings.load = &load;
  Runner runner(contact(), settings);
  if (observer != nullptr) runner.meter().add_observer(*observer);
  for (std::size_t i = 0; i <= load.frames.size(); ++i) runner.frame();
  return runner.finish();
}

std::shared_ptr<const CapturedLoad> load_of_rows(const std::string& header, const std::string& rows,
                                                 int times = 100) {
  std::string text = header + '\n';
  for (int i = 0; i < times; ++i) text += rows + '\n';
  return load_from(parse_capture(text, "game.csv"));
}

TEST(OwnCapture, GivesBackTheFiguresOfItsRun) {
  for (const char* loop :
       {"mode=multi hz=20", "mode=pipelined display=60 swapchain=mailbox gpu-cost=3",
        "mode=single display=60 swapchain=immediate pacing=late"}) {
    const auto [summary, capture] =
        run_and_capture(std::string(loop) + " frame-cost=9 cost-spread=0.4 frame-spike=50");
    const Json run = Json::parse({"run", summary_json(summary)});
    const Json analysed = Json::parse({"analysis", analysis_json({std::array{capture}})});
    EXPECT_EQ(analysed.at("basis").string(), "modelled");
    int compared = 0;
    const auto compare = [&](const Json& ours, const Json& theirs) {
      // The file rounds each time to 0.1 microseconds.
      const double wanted = theirs.number(-1e9, 1e9);
      EXPECT_NEAR(ours.number(-1e9, 1e9), wanted, 1e-4 * std::max(std::abs(wanted), 100.0))
          << loop << ": " << ours.key();
      ++compared;
    };
    for (const Json& member : analysed.members()) {
      const Json* same = run.find(member.key());
      if (same == nullptr || member.key() == "wall_s")
        continue;  // a simulator's last step may end later
      if (member.type() == Json::Type::number) compare(member, *same);
      if (member.type() != Json::Type::object || !member.key().ends_with("_ms")) continue;
      for (const Json& part : member.members()) compare(part, same->at(part.key()));
    }
    EXPECT_GT(compared, 120);
    EXPECT_EQ(capture.figures.frame_histogram.counts, summary.figures.frame_histogram.counts);
  }
}

TEST(OwnCapture, WithNoProcessorTimesHasNoTotalOfThem) {
  const auto cpu_s = [](const std::string& cell) {
    const std::string row = "16," + cell + '\n';
    return parse_capture("frame_ms,main_cpu_ms\n" + row + row, "own.csv").figures.main_cpu_s;
  };
  EXPECT_DOUBLE_EQ(cpu_s("250"), 0.5);
  EXPECT_TRUE(std::isnan(cpu_s("")));
}

TEST(OwnCapture, LoadedUnderTheSameLoopGivesTheSameRateAndLows) {
  for (const char* mode : {"single", "multi", "pipelined", "jobs"}) {
    for (const char* screen :
         {"fps=60", "fps=0", "display=60", "display=144 swapchain=mailbox frames-in-flight=3",
          "display=100 swapchain=vrr frames-in-flight=2 pacing=late"}) {
      const std::string loop = std::string("mode=") + mode + ' ' + screen;
      const auto [first, capture] =
          run_and_capture(loop +
                          " frame-cost=8 cost-spread=0.4 render-cost=3 gpu-cost=5 step-cost=2 "
                          "frame-spike=40 overload=30000");
      const Figures again = run_loaded(*load_from(capture), loop).figures;
      EXPECT_NEAR(again.main_fps / first.figures.main_fps, 1, 0.02) << loop;
      EXPECT_NEAR(again.low_1_fps / first.figures.low_1_fps, 1, 0.02) << loop;
      EXPECT_NEAR(again.low_01_fps / first.figures.low_01_fps, 1, 0.02) << loop;
    }
  }
}

TEST(OwnCapture, TheSandboxsOwnStepsCountTowardsTheCapturedTime) {
  const auto load = load_from(run_and_capture("mode=single fps=0 frame-cost=7 step-cost=3").second);
  for (const char* changes : {"step-cost=0", "step-cost=3", "step-cost=6"})
    EXPECT_NEAR(run_loaded(*load, std::string("mode=single fps=0 ") + changes).figures.low_01_fps,
                100, 1e-6)
        << changes;
}

TEST(OwnCapture, FromAnEarlierReleaseGivesItsFramesWork) {
  const std::string header = contents_of(LOOPLAB_SOURCE_DIR "/tests/samples/frames-1.csv");
  std::string row = "1,0.016,16,12";
  for (auto cells = std::ranges::count(header, ','); cells > 3; --cells) row += ",0";
  const auto load = load_from(parse_capture(header + row, "old.csv"));
  EXPECT_EQ(load->frames.at(0).processor.logic, 12ms);
}

TEST(CapturedLoad, EachFrameCostsWhatItsRowSays) {
  const auto load = load_of_rows("FrameTime,CPUBusy,GPUBusy", "5,4,1\n7,6,NA\n16,9,7", 2);
  Capture seen;
  run_loaded(*load, "mode=single fps=0 frame-cost=50 gpu-cost=50", &seen);
  std::vector<Duration> intervals;
  intervals.reserve(seen.frames.size());
  for (const FrameSample& frame : seen.frames) intervals.push_back(frame.interval);
  EXPECT_THAT(intervals, testing::ElementsAre(5ms, 7ms, 16ms, 5ms, 7ms, 16ms));
  EXPECT_THAT(in_english(load->assumptions),
              testing::Contains(HasSubstr("what the one before did")));
}

TEST(CapturedLoad, EachLoopGivesTheRateThatItsCostsImply) {
  const auto load = load_of_rows("FrameTime,CPUBusy,GPUBusy", "12,12,5", 1000);
  const auto frame_ms = [&](const std::string& loop) {
    return run_loaded(*load, "fps=0 render-cost=4 " + loop).figures.timings[Timing::frame].p50_ms;
  };
  EXPECT_NEAR(frame_ms("mode=single"), 12 + 5, 1e-3);
  EXPECT_NEAR(frame_ms("mode=single frames-in-flight=2"), 12, 1e-3);
  EXPECT_NEAR(frame_ms("mode=pipelined"), 12 - 4, 1e-3);
  EXPECT_NEAR(frame_ms("mode=jobs frames-in-flight=2"), 4 + 8 * (0.2 + 0.8 / 4), 1e-3);
  EXPECT_NEAR(frame_ms("mode=single display=60"), 2000.0 / 60, 1e-3);
}

TEST(CapturedLoad, LatePacingCannotForeseeASlowGpuFrame) {
  std::string rows;
  for (int i = 0; i < 49; ++i) rows += "4,2,2\n";
  const auto load = load_of_rows("FrameTime,CPUBusy,GPUBusy", rows + "11,2,9", 4);
  EXPECT_EQ(run_loaded(*load, "mode=single display=60 pacing=late").figures.missed_deadlines, 4);
}

TEST(CapturedLoad, FrameTimesAlonePromiseNoGainAndTheResultSaysSo) {
  const auto load = load_of_rows("MsBetweenPresents,MsInPresentAPI", "10,8\n30,8");
  const Summary summary = run_loaded(*load, "fps=0");
  EXPECT_NEAR(summary.figures.main_fps, 50, 1e-6);
  for (const char* loop : {"mode=jobs cores=8", "mode=pipelined render-cost=5"})
    EXPECT_NEAR(run_loaded(*load, std::string("fps=0 ") + loop).figures.main_fps, 50, 0.5) << loop;
  EXPECT_THAT(summary_text(summary), HasSubstr("no gain is promised"));
  EXPECT_THAT(summary_json(summary), HasSubstr(R"("load":"game.csv")"));
  EXPECT_EQ(basis_of({.clock = ClockKind::real, .load = load.get()}), "modelled");
  EXPECT_EQ(summary.settings.without_load().load, nullptr);
}

TEST(CapturedLoad, SamplesAreRefused) {
  const auto capture = parse_capture("fps,frametime,elapsed\n100,10,0\n100,10,1e8\n", "log.csv");
  EXPECT_THAT(message_of(ErrorCode::bad_file, [&] { load_from(capture); }),
              HasSubstr("log_interval=0"));
}

TEST(CapturedLoad, AnExperimentNamesItBesideItselfAndNoticesAChange) {
  const TempDir folder;
  folder.write("game.csv", "Application,FrameTime\na,10\na,10\nb,25\n");
  const std::string path = folder.write("e.json", R"({"format": "looplab-experiment", "version": 2,
      "settings": {"load": "game.csv", "process": "b"}, "sweep": {"scene": ["contact", "judder"]}})");
  const Experiment experiment = load_experiment(path);
  for (const Case& each : experiment.cases()) {
    ASSERT_NE(each.settings.load, nullptr);
    EXPECT_EQ(each.settings.load->fps, 40);
    EXPECT_EQ(each.settings.clock, ClockKind::modelled);
  }
  const std::string saved = folder.write("saved.json", experiment_text(experiment, folder.path()));
  EXPECT_EQ(fingerprint(load_experiment(saved)), fingerprint(experiment));
  folder.write("game.csv", "Application,FrameTime\nb,26\n");
  EXPECT_NE(fingerprint(load_experiment(saved)), fingerprint(experiment));
  EXPECT_EQ(fingerprint(checked(experiment)), fingerprint(experiment));
}

}  // namespace
}  // namespace looplab::test
