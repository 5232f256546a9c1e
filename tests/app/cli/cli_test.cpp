#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>

#include <sched.h>
#include <thread>
#include "engine/core/json.hpp"
#include "tests/app/program.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

TEST(Cli, TheSummaryIsOneJsonObjectWithEveryKey) {
  const Outcome outcome = Program()("run --clock virtual --steps 90 --json --log-level info");
  ASSERT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("ended after"));
  const Json summary = Json::parse({"summary", outcome.out});
  EXPECT_EQ(summary.at("steps").integer(0, 999), 90);
  EXPECT_EQ(summary.at("objects").integer(0, 999), 360);
  EXPECT_EQ(summary.at("basis").string(), "modelled");
  EXPECT_EQ(summary.at("state_hash").string().size(), 16);
  for (const char* key :
       {"frames", "wall_s", "simulated_s", "dropped_s", "main_fps", "sim_fps", "realtime_factor",
        "escaped", "collided", "repeated_frames", "skipped_snapshots", "backward_frames"}) {
    EXPECT_EQ(summary.at(key).type(), Json::Type::number);
  }
  for (const char* key :
       {"frame_ms", "frame_work_ms", "step_ms", "snapshot_age_ms", "animation_error_ms"}) {
    for (const char* part : {"mean", "p50", "p99", "max", "total"}) {
      EXPECT_EQ(summary.at(key).at(part).type(), Json::Type::number);
    }
  }
}

TEST(Cli, EachHelpFitsAScreenAndEveryOptionIsOneStepAway) {
  const Program looplab;
  std::string all = looplab("help all").out;
  for (const char* command :
       {"", "run", "sweep", "replay", "check", "collect", "analyze", "list"}) {
    const std::string help = looplab(std::string(command) + " --help").out;
    EXPECT_LE(std::ranges::count(help, '\n'), 60) << command;
    EXPECT_THAT(help, HasSubstr(std::string("\n  looplab ") + command));
    all += help;
  }
  std::istringstream lines(all);
  for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 100U) << line;
  std::istringstream words(looplab("--generate bash").out);
  for (std::string word; words >> word;) {
    if (word.size() < 3 || !word.starts_with("--")) continue;
    EXPECT_THAT(all, HasSubstr("\n  " + word.substr(0, word.find_first_of("')"))));
  }
  EXPECT_EQ(looplab("--help display").out, looplab("help display").out);
  EXPECT_THAT(looplab("help display").out, HasSubstr("--compositor"));
  expect_failure(looplab("help screens"), 2, "choose basic, load");
}

TEST(Cli, ASummaryLeavesOutRowsThatSayNothing) {
  const Program looplab;
  const std::string run = "run --clock virtual --duration 1 --objects 2 --mode single";
  for (const char* nothing : {"Step time", "Frame wait", "Repeated", "joint error"})
    EXPECT_THAT(looplab(run).out, testing::Not(HasSubstr(nothing)));
  EXPECT_THAT(looplab(run + " --step-cost 2 --step accumulator --hz 30").out,
              testing::AllOf(HasSubstr("Step time"), HasSubstr("Repeated frames")));
}

TEST(Cli, ACaseWithoutTheRankedTimingComesLast) {
  const Outcome outcome = Program()(
      "sweep --clock virtual --duration 2 --casters 2 --vary scene=contact,foam --rank "
      "edit_delay_mean_ms");
  EXPECT_THAT(outcome.out, testing::ContainsRegex("Foam +[1-9].*\n  Contact +- "));
}

TEST(Cli, ASweepOfOptionsAloneRanksItsCasesAndWritesNothing) {
  const Program looplab;
  const std::string sweep =
      "sweep --clock virtual --objects 1 --display 100 --mode single --gpu-cost 4 --vary "
      "frames-in-flight=3,1,2";
  const Outcome outcome = looplab(sweep + " --rank press_latency_ms");
  EXPECT_THAT(outcome.out, testing::ContainsRegex(
                               "press_latency_mean_ms.*\n  1 +15.0 .*\n  2 +25.0 .*\n  3 +35.0 "));
  EXPECT_THAT(outcome.out,
              HasSubstr("Fixed: mode=single objects=1 clock=virtual display=100 gpu-cost=4\n"));
  EXPECT_TRUE(std::filesystem::is_empty(looplab.folder.path()));

  EXPECT_THAT(looplab(sweep + " --vary scene=contact,judder --out out").out, HasSubstr("6 cases"));
  EXPECT_THAT(Csv(contents_of(looplab.folder / "out/results.csv")).numbers("frames_in_flight"),
              testing::ElementsAre(3, 3, 1, 1, 2, 2));
  for (const auto& [more, cause] : {std::pair{" --vary mode=multi", "--vary mode: another option"},
                                    {" --vary hz", "mode=single,multi"},
                                    {" --vary hz=30,30", "appears twice"},
                                    {" --vary hz=fast", "--vary hz: \"fast\" is not"},
                                    {" --vary mdoe=1", "did you mean \"mode"},
                                    {" --rank fsp", "--rank: unknown metric"}})
    expect_failure(looplab(sweep + more), 2, cause);
  expect_failure(looplab("sweep loops --vary swapchain=fifo"), 2, "already set swapchain");
  expect_failure(looplab("sweep"), 2, "--vary");
}

TEST(Cli, HelpVersionAndListNeedNoDisplay) {
  const Program looplab;
  EXPECT_THAT(looplab("--help").out,
              testing::AllOf(HasSubstr("--overload"), HasSubstr("Examples:")));
  EXPECT_THAT(looplab("run --help").out, HasSubstr("--frames-csv"));
  EXPECT_THAT(looplab("--version").out, testing::MatchesRegex("looplab [0-9.]+\n"));
  EXPECT_THAT(looplab("list").out, HasSubstr("contact"));
}

TEST(Cli, BashCompletesSubcommandsFlagsAndValues) {
  const Program looplab;
  const std::string script = looplab.folder.write("complete", looplab("--generate bash").out);
  const auto offered = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"bash", "-c", R"(. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
      _looplab looplab "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}")",
                                 script, "looplab"});
    return Process(words, {}, looplab.folder.path()).wait().out;
  };
  EXPECT_EQ(offered({"sw"}), "sweep");
  EXPECT_EQ(offered({"sweep", "o"}), "objects overload");
  EXPECT_EQ(offered({"sweep", "--ou"}), "--out");
  EXPECT_EQ(offered({"run", "--ou"}), "");
  EXPECT_EQ(offered({"run", "--handoff", "l"}), "latest lock");
  EXPECT_EQ(offered({"--csv", "co"}), "complete");
}

TEST(Cli, OneCoreGivesARunAndAWarning) {
  const Outcome outcome =
      Program{{"taskset", "-c", std::to_string(::sched_getcpu())}}("run foam --steps 20");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("20 steps"));
  EXPECT_THAT(outcome.err, HasSubstr("Only one core"));
}

TEST(Cli, AClosedPipeIsReportedAndTheFilesAreWhole) {
  const Program looplab{{"bash", "-c", R"(exec > >(:); wait $!; exec "$@")", "-"}};
  expect_failure(looplab("run --clock virtual --duration 1 --csv a.csv"), 1, "Broken pipe");
  EXPECT_EQ(Csv(contents_of(looplab.folder / "a.csv")).size(), 4);
}

TEST(Cli, TimeSpentSuspendedIsReportedAsDropped) {
  const Program looplab;
  const auto process =
      looplab.start("run --duration 1000 --json --step accumulator --max-steps 1 --csv a.csv");
  const auto await_rows = [&] {
    const auto rows = [&] {
      return std::ranges::count(contents_of(looplab.folder / "a.csv"), '\n');
    };
    ASSERT_TRUE(eventually([&, wanted = rows() + 3] { return rows() >= wanted; }));
  };
  await_rows();
  process->signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(300));  // the suspension itself
  process->signal(SIGCONT);
  await_rows();
  process->signal(SIGINT);
  const Json summary = Json::parse({"summary", process->wait().out});
  const auto seconds = [&](const char* key) { return summary.at(key).number(0, 1000); };
  EXPECT_GT(seconds("dropped_s"), 0);
  EXPECT_NEAR(seconds("simulated_s") + seconds("dropped_s"), seconds("wall_s"), 3.0 / 60);
}

TEST(Cli, WithNoDisplayItPointsToRun) { expect_failure(Program()(""), 1, "looplab run"); }

TEST(Cli, BadUsageIsOneLineAndStatus2) {
  const Program looplab;
  looplab.folder.write("bad.json",
                       "{\"format\": \"looplab-scene\",\n\"version\": 1, \"bodys\": []}");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"run --objects 0", "--objects: \"0\" is outside the range 1 to 20,000"},
      {"run --hz -5", "--hz"},
      {"run --mode dual", "multi, single, pipelined or jobs"},
      {"run --duration nan", "--duration"},
      {"run --overlaod 5", "did you mean --overload?"},
      {"run --hz", "--hz"},
      {"rnu", "did you mean run?"},
      {"run --size 800x600", "an option of the window"},
      {"sweep overlaod --out x", "the nearest is \"overload\""},
      {"run contact extra", "extra"},
      {"--size 10", "1280x720"},
      {"run contcat", "the nearest is \"contact\""},
      {"run missing.json", "cannot read missing.json"},
      {"check bad.json", "bad.json:2:15"},
      {"run --csv no/such/folder.csv", "cannot write no/such/folder.csv"},
      {"run --csv --json", "--csv"},
      {"run --csv a.csv --frames-csv ./a.csv", "the same file"}};
  for (const auto& [words, cause] : cases) expect_failure(looplab(words), 2, cause);
}

TEST(Cli, AFullDiskEndsTheRunWithStatus1) {
  expect_failure(Program()("run --duration 1000 --csv /dev/full"), 1, "No space left");
}

TEST(Cli, CtrlCAndAKillBothLeaveWholeRows) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const Program looplab;
    const auto process = looplab.start("run --duration 1000 --csv a.csv --frames-csv b.csv");
    ASSERT_TRUE(eventually(
        [&] { return std::ranges::count(contents_of(looplab.folder / "b.csv"), '\n') > 2; }));
    process->signal(signal);
    EXPECT_EQ(process->wait().status, signal == SIGINT ? 0 : 128 + SIGKILL);
    EXPECT_GE(Csv(contents_of(looplab.folder / "a.csv")).size(), 1);
    EXPECT_GE(Csv(contents_of(looplab.folder / "b.csv")).size(), 2);
  }
}

TEST(Cli, AKilledSweepResumes) {
  const Program looplab;
  const std::string command =
      "sweep overload --out out --device host --mode single --warmup 0 --duration 0.1 --repeats 2";
  const auto rows = [&] { return contents_of(looplab.folder / "out/results.csv"); };
  const auto process = looplab.start(command);
  ASSERT_TRUE(eventually([&] { return std::ranges::count(rows(), '\n') > 2; }));
  process->signal(SIGKILL);
  process->wait();
  const std::string before = rows();

  const Outcome resumed = looplab(command);
  EXPECT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_THAT(resumed.err, HasSubstr("] 14/14"));
  EXPECT_THAT(rows(), testing::StartsWith(before));
  EXPECT_EQ(Csv(rows()).size(), 14);
  EXPECT_THAT(contents_of(looplab.folder / "out/report.html"), HasSubstr("looplab " + command));
}

TEST(Cli, AnEmulatedRunSaysSoInEveryOutput) {
  const Program looplab;
  const Outcome outcome = looplab(
      "run --device phone --main-factor 2 --sim-factor 3 --duration 0.3 --json "
      "--csv a --frames-csv b --histogram-csv c --trace d");
  EXPECT_THAT(outcome.out,
              testing::AllOf(HasSubstr(R"("basis":"emulated")"), HasSubstr(R"("sim_factor":3)")));
  for (const char* file : {"a", "b", "c", "d"})
    EXPECT_THAT(contents_of(looplab.folder / file), HasSubstr("emulated"));
}

TEST(Cli, ReplayVerifiesARecordingAndNamesTheFirstStepThatDiffers) {
  const Program looplab;
  ASSERT_EQ(looplab("run --clock virtual --preset bevy --steps 40 --record a").status, 0);
  EXPECT_EQ(looplab("replay a").out, "a: 40 steps reproduced exactly\n");

  EXPECT_EQ(looplab("check a").out, "a: a valid recording of 40 steps\n");
  expect_failure(looplab("run a"), 2, "is a recording");

  std::string text = contents_of(looplab.folder / "a");
  const std::size_t step_30 = text.find(R"({"step":30,"dt":0.015625,)");
  looplab.folder.write("cut", text.substr(0, step_30 + 9));
  const Outcome cut = looplab("replay cut");
  EXPECT_EQ(cut.status, 0);
  EXPECT_THAT(cut.out, testing::AllOf(HasSubstr("29 steps"), HasSubstr("cut off")));

  looplab.folder.write("changed", text.replace(text.find("0.015625", step_30), 4, "0.02"));
  expect_failure(looplab("replay changed"), 1, "step 30 is the first that differs");
  expect_failure(looplab("replay /dev/zero"), 2, "not a Looplab recording");
  expect_failure(looplab("run --duration 1000 --record /dev/full"), 1, "No space left");
}

TEST(Cli, TheLogFileRotates) {
  const Program looplab;
  const std::string log = ".local/state/looplab/looplab.log";
  ASSERT_EQ(looplab("run --steps 1 --mode single").err, "");
  EXPECT_THAT(contents_of(looplab.home / log), HasSubstr("ended after"));

  looplab.home.write(log, std::string(1 << 20, 'x'));
  ASSERT_EQ(looplab("run --steps 1").status, 0);
  EXPECT_EQ(contents_of(looplab.home / ".local/state/looplab/looplab.1.log").size(), 1 << 20);
}

TEST(Cli, TwoDashesEndTheOptions) {
  const Program looplab;
  looplab.folder.write("-a.json", R"({"format": "looplab-scene", "version": 2, "name": "Dash"})");
  EXPECT_THAT(looplab("run --steps 1 -- -a.json").out, HasSubstr("Dash"));
  EXPECT_THAT(looplab("check -- -a.json").out, HasSubstr("valid"));
  ASSERT_EQ(looplab("run --steps 1 --record=-r").status, 0);
  EXPECT_THAT(looplab("replay -- -r").out, HasSubstr("reproduced"));
  expect_failure(looplab("run -- -a.json --hz"), 2, "unexpected argument \"--hz\"");
}

TEST(Cli, ABuiltInNameMayBeInAnyCase) {
  const Program looplab;
  EXPECT_EQ(looplab("run CONTACT --steps 1").status, 0);
  looplab.folder.write("e.json",
                       R"({"format": "looplab-experiment", "version": 1, "scene": "Car"})");
  EXPECT_THAT(looplab("check e.json").out, HasSubstr("valid"));
}

TEST(Cli, TheWarmUpComesBeforeTheDuration) {
  const Program looplab;
  EXPECT_THAT(looplab("run --clock virtual --objects 1 --warmup 2 --duration 1 --csv a").out,
              HasSubstr("60 frames in 1.00 s"));
  EXPECT_EQ(Csv(contents_of(looplab.folder / "a")).size(), 12);
}

}  // namespace
}  // namespace looplab::test
