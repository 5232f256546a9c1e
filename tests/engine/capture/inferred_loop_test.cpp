// A modelled game is logged as a tool would log it, which names none of its settings. Replayed with
// no options, the log must give back the game's frame rate and latency.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>

#include "engine/capture/load.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/settings/setting.hpp"
#include "tests/support/captures.hpp"

namespace looplab::test {
namespace {

std::string presentmon_log_of(const std::vector<FrameSample>& frames, const Settings& settings) {
  const bool vsync = settings.display_sets_rate();
  std::string text =
      "Application,SyncInterval,AllowsTearing,PresentMode,MsBetweenPresents,MsBetweenDisplayChange,"
      "MsUntilDisplayed,MsCPUBusy,MsGPUBusy\n";
  for (std::size_t i = 20; i < frames.size(); ++i) {
    const FrameSample& frame = frames[i];
    const Route& route = frame.route;
    text += fmt::format("kite.exe,{:d},{:d},{},{:.4f},{},{:.4f},{:.4f}\n", vsync,
                        settings.swapchain == SwapchainKind::immediate,
                        settings.compositor ? "Composed: Flip" : "Hardware: Independent Flip",
                        to_ms(route.submitted - frames[i - 1].route.submitted),
                        frame.discarded ? "NA,NA"
                                        : fmt::format("{:.4f},{:.4f}", to_ms(frame.shown_interval),
                                                      to_ms(frame.shown() - route.submitted)),
                        to_ms(frame.work), to_ms(route.gpu_ended - route.gpu_began));
  }
  return text;
}

Figures replayed(const CapturedLoad& load, Settings settings) {
  Runner runner(contact(), settings);
  for (std::size_t i = 0; i <= load.frames.size(); ++i) runner.frame();
  return runner.finish().figures;
}

Settings own_loop_of(const CapturedLoad& load) {
  return settings_with("objects=1").with_load(&load);
}

void expect_the_same_game(const Figures& again, const Figures& first, const std::string& loop) {
  EXPECT_NEAR(again.main_fps / first.main_fps, 1, 0.05) << loop;
  EXPECT_NEAR(
      again.timings[Timing::input_latency].mean_ms / first.timings[Timing::input_latency].mean_ms,
      1, 0.25)
      << loop;
}

TEST(InferredLoop, IsTheOneThatMadeTheCapture) {
  const std::vector<std::pair<std::string, std::string>> games{
      {"fps=143 frames-in-flight=2", "fps=143 frames-in-flight=2"},
      {"fps=30 frames-in-flight=2", "fps=30 frames-in-flight=2"},
      {"fps=0 gpu-cost=12 frames-in-flight=3", "fps=0 frames-in-flight=3"},
      {"fps=0 gpu-cost=12", "fps=0"},
      {"display=60 frames-in-flight=3", "display=60 fps=0 frames-in-flight=3"},
      {"display=144", "display=144 fps=0"},
      {"display=60 frame-cost=14", "display=60 fps=0"},
      {"display=60 frames-in-flight=2 compositor=on",
       "display=60 fps=0 frames-in-flight=2 compositor=on"},
      {"display=60 fps=97 swapchain=mailbox frames-in-flight=2 compositor=on",
       "display=60 fps=97 swapchain=mailbox frames-in-flight=2 compositor=on"},
      {"display=144 fps=0 swapchain=immediate frames-in-flight=2",
       "fps=0 swapchain=immediate frames-in-flight=2"},
      {"display=144 fps=0 frame-cost=12 swapchain=vrr frames-in-flight=2",
       "fps=0 swapchain=vrr frames-in-flight=2"}};
  for (const auto& [loop, inferred] : games) {
    const std::string changes =
        "objects=1 mode=single frame-cost=3 cost-spread=0.15 gpu-cost=2 " + loop;
    Capture seen;
    const Figures first = run_for(4s, changes, &seen).figures;
    const auto load = load_from(captured(presentmon_log_of(seen.frames, settings_with(changes))));
    EXPECT_EQ(loop_text(own_loop_of(*load)), "mode=single " + inferred) << loop;
    EXPECT_EQ(load->input_delay + load->display_delay, 0ms) << loop;
    expect_the_same_game(replayed(*load, own_loop_of(*load)), first, loop);
  }
}

TEST(InferredLoop, LooplabsOwnFileNamesIt) {
  for (const char* loop : {"mode=multi hz=20 smoothing=interpolate", "mode=multi step-cost=25",
                           "mode=jobs cores=7 fps=0",
                           "mode=pipelined display=100 swapchain=vrr pacing=late compositor=on"}) {
    const std::string changes =
        std::string("objects=1 frame-cost=12 cost-spread=0.2 gpu-cost=2 ") + loop;
    const auto load = load_from(captured(frames_csv_of(3s, changes)));
    EXPECT_EQ(loop_text(own_loop_of(*load)), loop_text(settings_with(changes)));
    expect_the_same_game(replayed(*load, own_loop_of(*load)), run_for(3s, changes).figures, loop);
  }
}

TEST(InferredLoop, KeepsAStallThatNoCostExplainsWhereverItLies) {
  const std::string steady = repeated("10,3,4\n", 3350);
  const auto load = load_from(
      captured("FrameTime,CPUBusy,GPUBusy\n" + steady + repeated("900,3,4\n", 10) + steady));
  EXPECT_NEAR(replayed(*load, own_loop_of(*load)).main_fps / load->fps, 1, 0.01);
}

TEST(InferredLoop, ALimiterWhoseSleepCountsAsWorkIsACap) {
  const auto load = load_from(
      captured("FrameTime,CPUBusy,GPUBusy\n" + repeated("19.4,19.3,2\n20.6,20.5,2\n", 100)));
  EXPECT_EQ(own_loop_of(*load).fps, 50);

  const auto uneven =
      load_from(captured("FrameTime,CPUBusy,GPUBusy\n" +
                         repeated("11,10.5,1\n11,10.5,1\n11,10.5,1\n12.4,11.9,1\n", 100)));
  Settings settings = own_loop_of(*uneven);
  settings.mode = Mode::jobs;
  EXPECT_NEAR(replayed(*uneven, settings).main_fps / uneven->fps, 1, 0.02);
  settings.fps = 0;
  EXPECT_GT(replayed(*uneven, settings).main_fps, 2 * uneven->fps);
}

std::shared_ptr<const CapturedLoad> load_of_a_busy_gpu() {
  return load_from(captured(
      "MsBetweenPresents,MsBetweenDisplayChange,MsUntilDisplayed,MsPCLatency,GPU0Util(%)\n" +
      repeated("23,23,30,120,99\n", 200)));
}

TEST(InferredLoop, NoLoopSpeedsUpAGameWhoseGpuIsBusy) {
  const auto load = load_of_a_busy_gpu();
  Settings settings = own_loop_of(*load);
  settings.mode = Mode::jobs;
  settings.cores = 8;
  EXPECT_NEAR(replayed(*load, settings).main_fps, 1000.0 / 23, 0.5);
}

TEST(InferredLoop, LatencyThatNoLoopExplainsIsAddedAndNamed) {
  const auto load = load_of_a_busy_gpu();
  const Figures figures = replayed(*load, own_loop_of(*load));
  EXPECT_NEAR(figures.timings[Timing::press_latency].mean_ms, 120, 1);
  EXPECT_NEAR(std::reduce(figures.press_parts_ms.begin(), figures.press_parts_ms.end()), 120, 1);
  EXPECT_THAT(in_english(load->assumptions),
              testing::Contains(testing::HasSubstr("not explained")));
}

TEST(InferredLoop, GoesWithItsLoadButWhatTheUserChangedStays) {
  const auto load = load_of_a_busy_gpu();
  Settings settings = Settings().with_load(load.get());
  EXPECT_EQ(settings.with_load(nullptr), Settings());
  settings.fps = 20;
  EXPECT_EQ(settings.without_load(), Settings{.fps = 20});
}

TEST(InferredLoop, AnExperimentKeepsThePartAndItsOwnSettingsWin) {
  const TempDir folder;
  folder.write("game.csv", "frame_ms\n1000\n" + repeated("10\n", 50));
  const Experiment experiment =
      load_experiment(folder.write("e.json", R"({"format": "looplab-experiment", "version": 3,
      "settings": {"load": "game.csv", "from": 1, "mode": "multi"}})"));
  const Experiment again =
      load_experiment(folder.write("saved.json", experiment_text(experiment, folder.path())));
  EXPECT_EQ(again.load->fps, 100);
  EXPECT_EQ(loop_text(again.cases().at(0).settings), "mode=multi fps=0");
}

}  // namespace
}  // namespace looplab::test
