#include <malloc.h>

#include <algorithm>

#include "engine/core/json.hpp"
#include "engine/scene/scene_edits.hpp"
#include "engine/sim/simulation.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

/// A grid of boxes, every tenth hinged to the one before.
std::string text_with(int bodies) {
  Scene scene{.bounds = {{300, 300}}};
  for (int i = 0; i < bodies; ++i) {
    const auto [row, column] = std::div(i, 200);
    scene.bodies.push_back(
        {.pose = {{static_cast<float>(column) - 100, static_cast<float>(row) - 100}},
         .shapes = {make_box({0.5F, 0.5F})},
         .id = i + 1});
    if (i % 10 == 9)
      scene.joints.push_back({.id = i, .body = i + 1, .base = i, .base_anchor = {1, 0}});
  }
  return scene_text(scene);
}

double heap_mb() {
  return static_cast<double>(::mallinfo2().uordblks + ::mallinfo2().hblkhd) / 1e6;
}

/// From the text to a world that is ready to step. The memory includes the parsed file.
void load_scaling(benchmark::State& state) {
  const std::array texts{text_with(2000), text_with(20'000)};
  std::array<std::vector<double>, 2> ms;
  std::array<double, 2> mb{};
  const RealClock clock;
  for ([[maybe_unused]] auto pass : state) {
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const double before = heap_mb();
      const Time start = clock.now();
      Probe probe;
      const Json json = Json::parse({"grid", texts.at(i)});
      const Simulation simulation(std::make_shared<const Scene>(read_scene(json)), {}, probe);
      ms.at(i).push_back(to_ms(clock.now() - start));
      mb.at(i) = heap_mb() - before;
    }
  }
  ratio("time to load", {"20,000 bodies", median(ms[1])}, {"2,000", median(ms[0])}, "ms", 0, 15);
  ratio("memory to load", {"20,000 bodies", mb[1]}, {"2,000", mb[0]}, "MB", 0, 15);
}
BENCHMARK(load_scaling)->Iterations(15)->Unit(benchmark::kMillisecond);

/// That scene's crowd soon runs out of free places, and then searches for the least crowded.
void crowd_scaling(benchmark::State& state) {
  const auto ms_to_place = [](const std::string& objects) {
    return ms_of({LOOPLAB_PROGRAM, "run", "judder", "--steps", "0", "--objects", objects});
  };
  std::vector<double> few;
  std::vector<double> many;
  for ([[maybe_unused]] auto pass : state) {
    few.push_back(ms_to_place("2000"));
    many.push_back(ms_to_place("20000"));
  }
  ratio("time to place a crowd", {"20,000 bodies", median(many)}, {"2,000", median(few)}, "ms", 0,
        13);
}
BENCHMARK(crowd_scaling)->Iterations(9)->Unit(benchmark::kMillisecond)->UseRealTime();

/// A grid of balls, each hinged to the world by a motor that Space runs.
std::shared_ptr<const Scene> motors_scene(int motors) {
  Scene scene{.bounds = {{152, 152}}};
  JointSpec hinge{.motor = JointMotor{}};
  hinge.binding.forward.set(input_named("Space").value());
  for (int i = 0; i < motors; ++i) {
    const auto [row, column] = std::div(i, 142);
    const Vec2 place{static_cast<float>(column) - 71, static_cast<float>(row) - 71};
    scene.bodies.push_back({.pose = {place}, .shapes = {Circle{0.2F}}, .id = i + 1});
    hinge.id = hinge.body = i + 1;
    hinge.base_anchor = place;
    scene.joints.push_back(hinge);
  }
  return std::make_shared<const Scene>(std::move(scene));
}

/// Builds the world, and takes 20 steps. The key goes up or down before every fifth, and each time
/// all the joints are made anew.
double cpu_ms_to_play(const std::shared_ptr<const Scene>& scene) {
  Settings settings;
  settings.engine = EngineKind::chipmunk;
  const double start = process_cpu_ms();
  {
    Probe probe;
    Simulation simulation(scene, settings, probe);
    for (int step = 0; step < 20; ++step) {
      const std::uint8_t percent = step % 10 == 0 ? 0 : 100;
      if (step % 5 == 0) simulation.apply(ReadInput{{{input_named("Space").value(), percent}}});
      simulation.step(Seconds(1.0 / 60));
    }
  }
  return process_cpu_ms() - start;
}

void motor_scaling(benchmark::State& state) {
  const std::array scenes{motors_scene(2000), motors_scene(20'000)};
  std::vector<double> few;
  std::vector<double> many;
  for ([[maybe_unused]] auto pass : state) {
    few.push_back(cpu_ms_to_play(scenes[0]));
    many.push_back(cpu_ms_to_play(scenes[1]));
  }
  ratio("time to run motors on Chipmunk", {"20,000 joints", median(many)}, {"2,000", median(few)},
        "ms", 0, 13);
}
BENCHMARK(motor_scaling)->Iterations(15)->Unit(benchmark::kMillisecond);

/// The same scenes as a user runs them, from a file.
void motor_run_scaling(benchmark::State& state) {
  const test::TempDir dir;
  const std::array files{dir.write("few.json", scene_text(*motors_scene(2000))),
                         dir.write("many.json", scene_text(*motors_scene(20'000)))};
  std::array<std::vector<double>, 2> ms;
  for ([[maybe_unused]] auto pass : state) {
    for (std::size_t i = 0; i < files.size(); ++i) {
      ms.at(i).push_back(ms_of({LOOPLAB_PROGRAM, "run", files.at(i), "--engine", "chipmunk",
                                "--clock", "virtual", "--steps", "20"}));
    }
  }
  ratio("time of a whole run of motors on Chipmunk", {"20,000 joints", median(ms[1])},
        {"2,000", median(ms[0])}, "ms", 0, 13);
}
BENCHMARK(motor_run_scaling)->Iterations(15)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace

}  // namespace looplab::bench
