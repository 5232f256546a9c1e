// What a run says on standard error about its flags, its files and its result.
#include <fmt/format.h>
#include <sched.h>

#include "engine/core/json.hpp"
#include "tests/app/program.hpp"
#include "tests/support/each_engine.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

TEST(Cli, TheUserIsToldWhenBox2DSlowsBodiesDown) {
  // Spins are mentioned only while no body has escaped.
  const std::string thick_walls = has_box2d_2() ? "" : " --ccd on --wall 2";
  EXPECT_THAT(Program()("run --clock virtual --steps 2 --hz 10 --speed 50" + thick_walls).err,
              HasSubstr(has_box2d_2() ? "2 m" : "quarter turn"));
}

TEST(Cli, AFlagThatDoesNothingSaysWhy) {
  const Program looplab;
  const auto warnings = [&](const std::string& flags) {
    return looplab("run --clock virtual --objects 1 --steps 1 " + flags).err;
  };
  for (const auto& [flags, warning] :
       {std::pair{"--mode single --hz 30", "--hz does nothing, as this loop takes one delta step"},
        {"--display 60 --fps 90", "--fps does nothing, as the emulated display"},
        {"--mode single --handoff lock", "--handoff does nothing"},
        {"--mode single --smoothing interpolate", "--smoothing does nothing"},
        {"--max-delta 20", "--max-delta does nothing"},
        {"--max-steps 2", "--max-steps does nothing"},
        {"--spike-every 1", "--spike-every does nothing"},
        {"--show-trails on", "as there is no window"},
        {"--engine chipmunk --ccd on", "--ccd does nothing, as Chipmunk has no continuous"},
        {"--engine chipmunk --solver-threads 2", "--solver-threads does nothing"},
        {"--swapchain vrr", "--swapchain does nothing, as there is no emulated display"},
        {"--display 60 --swapchain mailbox", "mailbox needs more frames in flight"},
        {"--frames-in-flight 2", "--frames-in-flight does nothing"},
        {"--mode pipelined --gpu-cost 1 --frames-in-flight 1", "always has at least 2"},
        {"--display 60 --swapchain immediate --frames-in-flight 2",
         "shown as soon as it is submitted"},
        {"--pacing late", "--pacing does nothing"},
        {"--gpu-cost 5 --pacing late", "no frame waits for the GPU or the display"},
        {"--cores 2", "only the jobs loop"},
        {"--mode jobs --parallel-share 0.5", "no frame cost or overload to share"},
        {"--mode jobs --frame-cost 5 --cores 8 --parallel-share 0", "the parallel share is 0"},
        {"--mode jobs --frame-cost 5 --cores 1 --parallel-share 0.5", "only one core"},
        {"--mode single --step accumulator --delta-filter snap --max-steps 9", "only 8 steps"},
        {"--mode single --delta-filter snap --frame-cost 150", "the snap filter's 8 steps"},
        {"--mode pipelined --handoff lock", "--handoff does nothing"},
        {"--delta-filter snap", "--delta-filter does nothing"},
        {"--mode single --step fixed --timer-noise 1", "--timer-noise does nothing"},
        {"--cost-spread 0.2", "there is no constant frame cost"},
        {"--casters 2", "as this scene has no foam"}}) {
    EXPECT_THAT(warnings(flags), HasSubstr(warning));
  }
  EXPECT_EQ(warnings("--mode single --step accumulator --hz 30 --fps 30 --max-steps 4"), "");
  EXPECT_EQ(warnings("--mode jobs --frame-cost 1 --cores 2 --cost-spread 0.1 --display 360 "
                     "--swapchain mailbox --frames-in-flight 2 --pacing late --delta-filter snap"),
            "");
}

TEST(Cli, CheckAndSweepSayWhatASweepVariesToNoEffect) {
  const Program looplab;
  looplab.folder.write("e.json", R"({"format": "looplab-experiment", "version": 1,
      "settings": {"clock": "virtual", "objects": 1, "mode": "single", "display": 60},
      "sweep": {"hz": [30, 60], "swapchain": ["fifo", "mailbox", "vrr"]},
      "warmup": 0, "duration": 0.1, "repeats": 1})");
  for (const char* command : {"check e.json", "sweep e.json --out a"}) {
    const Outcome outcome = looplab(command);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err,
                HasSubstr("Varying hz does nothing, as this loop takes one delta step"));
    EXPECT_THAT(outcome.err,
                HasSubstr(R"("fifo" and "mailbox" give the same runs, as mailbox needs)"));
  }
  EXPECT_THAT(looplab("sweep e.json --out b --step fixed").err, testing::Not(HasSubstr("Varying")));
}

TEST(Cli, FoamFlagsCountTheCastersOfAnUnattendedRun) {
  const std::string run = "run foam --clock virtual --steps 1 --terrain inline";
  EXPECT_EQ(Program()(run).err, "");
  EXPECT_THAT(Program()(run + " --casters 0").err, HasSubstr("no caster edits the foam"));
}

TEST(Cli, StandardOutputHoldsOnlyOursUnderChipmunk) {
  const Outcome run = Program()("run bullet --engine chipmunk --clock virtual --steps 1 --json");
  const Json summary = Json::parse({"standard output", run.out});
  EXPECT_EQ(summary.at("engine").string(), "chipmunk");
  EXPECT_THAT(run.out, HasSubstr(R"("energy_change":null)"));
  EXPECT_EQ(run.err, "");
}

TEST(Cli, AReplayOnAnotherVersionOfItsEngineSaysWhyItDiffers) {
  const Program looplab;
  looplab("run --engine chipmunk --clock virtual --steps 2 --record a.looprec");
  std::string text = contents_of(looplab.folder / "a.looprec");
  text.replace(text.find(R"("chipmunk":"7)"), 13, R"("chipmunk":"6)");
  looplab.folder.write("a.looprec", text.replace(text.find(R"("hash":")") + 8, 4, "0000"));
  expect_failure(looplab("replay a.looprec"), 1, "made with Chipmunk 6");
}

TEST(Cli, ARunThatOtherProgramsDisturbedSaysSo) {
  const std::string core = std::to_string(::sched_getcpu());
  const Process hog({"taskset", "-c", core, "sh", "-c", "while :; do :; done"});
  const Program looplab{{"taskset", "-c", core}};
  EXPECT_THAT(looplab("run --mode single --objects 1 --duration 1").err,
              HasSubstr("busy with other work"));
  EXPECT_EQ(looplab("run --mode single --objects 1 --clock virtual").err, "");
}

TEST(Cli, AFileThatIsNotUtf8IsRefused) {
  const Program looplab;
  const auto run_named = [&](const std::string& name) {
    looplab.folder.write("a.json",
                         R"({"format": "looplab-scene", "version": 2, "name": ")" + name + "\"}");
    return looplab("run a.json --steps 1 --clock virtual");
  };
  const Outcome western = run_named("Caf\xE9");
  EXPECT_EQ(western.status, 2);
  EXPECT_THAT(western.err, testing::AllOf(HasSubstr("a.json:1:"), HasSubstr("save it as UTF-8")));
  EXPECT_EQ(run_named("Café").err, "");
}

TEST(Cli, TooManyOverlappingPairsAreRefusedBeforeAnyOutputIsTouched) {
  const Program looplab;
  std::string heap = R"({"format": "looplab-scene", "version": 2, "bodies": [)";
  for (int i = 0; i < 20'000; ++i) heap += "{},";
  looplab.folder.write("heap.json", heap + "]}");
  const std::string old = looplab.folder.write("a.csv", "precious");
  for (const std::string engine : {"box2d", "chipmunk"}) {
    expect_failure(looplab("run heap.json --csv a.csv --engine " + engine), 2,
                   "heap.json: More than 4,000,000 pairs");
  }
  EXPECT_EQ(contents_of(old), "precious");
}

TEST(Cli, BodiesThatFlyTogetherEndTheRunAsABadFile) {
  const Program looplab;
  std::string scene = R"({"format": "looplab-scene", "version": 3, "gravity": [0, 0], "bodies": [)";
  for (int i = 0; i < 3000; ++i) {
    const auto [row, column] = std::div(i, 60);
    scene += fmt::format(
        R"({{"position": [{}, {}], "velocity": [{}, {}], "shapes": [{{"circle": 0.01}}]}},)",
        column * 0.05, row * 0.05, column * -3, row * -3);
  }
  looplab.folder.write("meet.json", scene + "]}");
  for (const std::string how : {"chipmunk --mode single", "chipmunk --mode multi", "box2d"}) {
    if (how == "box2d" && !has_box2d_2()) continue;
    expect_failure(looplab("run meet.json --clock virtual --steps 3 --engine " + how), 2,
                   "meet.json: More than 4,000,000 pairs");
  }
}

}  // namespace
}  // namespace looplab::test
